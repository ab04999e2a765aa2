import { expect, test } from "vitest";
import { AudioClock } from "../src/audio/audio_clock";
import { randomNumbers } from "./random";

const READING_INTERVAL = 0.025;
const BUFFER = 512 / 48_000;
const LATENCY = 0.042;

/** A sound device as a browser shows it. Each function takes the local time. */
interface Device {
  /** The true offset of what is heard. */
  heard?: (t: number) => number;
  latency?: (t: number) => number;
  stampError?: (t: number) => number;
  renderError?: (t: number) => number;
  onReading?: (clock: AudioClock, t: number) => void;
}

/** The clock's error in ms at each reading, from the second `from` on. */
function errorsMs(device: Device, from: number, seconds = 40): number[] {
  const { heard = () => 0, latency = () => LATENCY, stampError, renderError } = device;
  const random = randomNumbers(1);
  const clock = new AudioClock();
  const errors: number[] = [];
  for (let t = 0; t < seconds; t += READING_INTERVAL) {
    // The audio thread is mostly a little late, and now and then a whole buffer.
    const late = random() < 0.1 ? random() * BUFFER : random() * 0.0005;
    clock.add({
      local: t,
      rendered: heard(t) + latency(t) - late + (renderError?.(t) ?? 0),
      stamped: heard(t) + (stampError?.(t) ?? 0),
    });
    device.onReading?.(clock, t);
    if (t >= from) errors.push(1000 * (clock.offset - heard(t)));
  }
  return errors;
}

const worst = (errors: number[]) => Math.max(...errors.map(Math.abs));

/** As PulseAudio's timestamps after a start or a drop-out: away by `peak`, and back in ten seconds. */
const wander = (peak: number, since: number) =>
  since > 0 && since < 10 ? peak * Math.sin((Math.PI * since) / 10) ** 2 : 0;

test("timestamps that wander after the start do not take the clock along", () => {
  const device: Device = { heard: (t) => 150e-6 * t, stampError: (t) => wander(0.009, t) };
  expect(worst(errorsMs(device, 0.5))).toBeLessThan(1);
});

test("a drop-out is followed at once, and the wander after it is not", () => {
  const device: Device = {
    heard: (t) => (t < 20 ? 0 : -BUFFER),
    stampError: (t) => wander(-0.03, t - 20),
  };
  expect(worst(errorsMs(device, 20.3))).toBeLessThan(0.5);
});

test("a wander that rests at the lowest latency that can be reported is not followed", () => {
  const stampError = (t: number) => Math.min(wander(0.04, t - 20), 0.021);
  expect(worst(errorsMs({ stampError }, 1))).toBeLessThan(0.5);
});

test("a first guess that is a little off is mended once the timestamps have settled", () => {
  const device: Device = { stampError: (t) => (t < 4 ? 0.002 : 0) };
  expect(errorsMs(device, 3)[0]).toBeCloseTo(2, 0);
  expect(worst(errorsMs(device, 15))).toBeLessThan(0.5);
});

test("a real change of the latency, as to Bluetooth, is taken within two seconds", () => {
  const device: Device = {
    heard: (t) => (t < 10 ? 0 : -0.15),
    latency: (t) => (t < 10 ? LATENCY : LATENCY + 0.15),
  };
  expect(worst(errorsMs(device, 12))).toBeLessThan(0.5);
});

test("the sawtooth of a browser that resamples is averaged out", () => {
  const stampError = (t: number) => 0.0116 * (((t / 0.139) % 1) - 0.5);
  expect(worst(errorsMs({ stampError }, 2))).toBeLessThan(0.5);
});

test("where the rendering keeps no step with the device, the timestamps count", () => {
  const renderError = (t: number) => 0.004 * Math.sin(t);
  expect(worst(errorsMs({ renderError }, 5))).toBeLessThan(0.5);
});

test("the error that a microphone has measured stays, and a later change is still followed", () => {
  const device: Device = {
    latency: (t) => (t < 25 ? LATENCY : LATENCY + 0.01),
    stampError: (t) => (t < 4 ? 0.002 : 0),
    onReading: (clock, t) => expect(clock.hold() || t < 1).toBe(true),
  };
  expect(worst(errorsMs(device, 1, 25).map((ms) => ms - 2))).toBeLessThan(0.5);
  expect(worst(errorsMs(device, 33).map((ms) => ms - 2))).toBeLessThan(0.5);
});
