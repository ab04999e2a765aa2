import type { Signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isTuned, undoTuning } from "../../audio/tuning/tuned_offset";
import { type Preset, PRESETS } from "../../judge/rules";
import { LANGUAGES, MAX_OFFSET_MS, NOTE_SIZES, settings } from "../../settings";
import { showsEffects, SPEED_MODELS, type SpeedModel } from "../../settings";
import { text } from "../../text/text";
import { closeDialogs, closeTopDialog, openDialog, openDialogs } from "../dialogs";
import { formatSigned } from "../format";
import { Choice } from "../parts/choice";
import { IconButton } from "../parts/icon";
import { Calibration } from "./calibration";
import { NameField } from "./name_field";

export const openSettings = (): void => openDialog("settings");
export const openCalibration = (): void => openDialog("calibration");

function Row({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <div class="setting">
      <span>{name}</span>
      {children}
    </div>
  );
}

function Volume({ name, setting }: { name: string; setting: Signal<number> }): VNode {
  return (
    <Row name={name}>
      <span class="track" style={{ "--passed": `${100 * setting.value}%` }}>
        <input
          type="range"
          aria-label={name}
          max={1}
          step={0.05}
          value={setting.value}
          onInput={({ currentTarget }) => (setting.value = currentTarget.valueAsNumber)}
        />
      </span>
    </Row>
  );
}

function Offset({ name, setting }: { name: string; setting: Signal<number> }): VNode {
  const nudge = (ms: number): VNode => (
    <button
      aria-label={`${name} ${formatSigned(ms)} ms`}
      disabled={Math.abs(setting.value + ms) > MAX_OFFSET_MS}
      onClick={() => (setting.value += ms)}
    >
      {ms > 0 ? "+" : "−"}
    </button>
  );
  return (
    <Row name={name}>
      <span class="stepper">
        {nudge(-5)}
        <output aria-label={name}>{formatSigned(setting.value)} ms</output>
        {nudge(5)}
      </span>
    </Row>
  );
}

function NoteSize(): VNode {
  const name = text.value.noteSize;
  const percent = Math.round(100 * settings.noteSize.value);
  const nudge = (direction: 1 | -1): VNode => {
    const size = Math.round(percent + 100 * direction * NOTE_SIZES.step) / 100;
    const sign = direction > 0 ? "+" : "−";
    return (
      <button
        aria-label={`${name} ${sign}`}
        disabled={size < NOTE_SIZES.min || size > NOTE_SIZES.max}
        onClick={() => (settings.noteSize.value = size)}
      >
        {sign}
      </button>
    );
  };
  return (
    <Row name={name}>
      <span class="stepper">
        {nudge(-1)}
        <output aria-label={name}>{percent}%</output>
        {nudge(1)}
      </span>
    </Row>
  );
}

function Settings(): VNode {
  const t = text.value;
  return (
    <div class="settings">
      <Row name={t.yourName}>
        <NameField />
      </Row>
      <Row name={t.language}>
        <Choice
          label={t.language}
          options={LANGUAGES}
          value={settings.language.value}
          nameOf={(language) => (language === "zh" ? "简体中文" : "English")}
          onChoose={(language) => (settings.language.value = language)}
        />
      </Row>
      <Offset name={t.audioOffset} setting={settings.audioOffsetMs} />
      {isTuned.value && (
        <Row name={t.tuning.byMicrophone}>
          <button onClick={undoTuning}>{t.tuning.undo}</button>
        </Row>
      )}
      <Offset name={t.inputOffset} setting={settings.inputOffsetMs} />
      <Row name={t.findOffsets}>
        <button class="primary" onClick={openCalibration}>
          {t.calibrate}
        </button>
      </Row>
      <Row name={t.slowMotionPitch}>
        <Choice
          label={t.slowMotionPitch}
          options={[true, false]}
          value={settings.keepPitch.value}
          nameOf={(keeps) => (keeps ? t.pitchKept : t.pitchFollows)}
          onChoose={(keeps) => (settings.keepPitch.value = keeps)}
        />
      </Row>
      <Volume name={t.musicVolume} setting={settings.musicVolume} />
      <Volume name={t.hitVolume} setting={settings.hitVolume} />
      <NoteSize />
      <Row name={t.mirror}>
        <Choice
          label={t.mirror}
          options={[false, true]}
          value={settings.mirror.value}
          nameOf={(isOn) => (isOn ? t.on : t.off)}
          onChoose={(isOn) => (settings.mirror.value = isOn)}
        />
      </Row>
      <Row name={t.effects}>
        <Choice
          label={t.effects}
          options={[false, true]}
          value={showsEffects.value}
          nameOf={(isOn) => (isOn ? t.on : t.off)}
          onChoose={(isOn) => (settings.effects.value = isOn ? "on" : "off")}
        />
      </Row>
      <Row name={t.recordTouches}>
        <Choice
          label={t.recordTouches}
          options={[false, true]}
          value={settings.recordsTouches.value}
          nameOf={(isOn) => (isOn ? t.on : t.off)}
          onChoose={(isOn) => (settings.recordsTouches.value = isOn)}
        />
      </Row>
      <Row name={t.judging}>
        <Choice
          label={t.judging}
          options={Object.keys(PRESETS) as Preset[]}
          value={settings.preset.value}
          nameOf={(preset) => t.presets[preset]}
          onChoose={(preset) => (settings.preset.value = preset)}
        />
      </Row>
      <Row name={t.speedModel}>
        <select
          aria-label={t.speedModel}
          value={settings.speedModel.value}
          onChange={({ currentTarget }) =>
            (settings.speedModel.value = currentTarget.value as SpeedModel)
          }
        >
          {SPEED_MODELS.map((model) => (
            <option key={model} value={model}>
              {t.speedModels[model]}
            </option>
          ))}
        </select>
      </Row>
    </div>
  );
}

/** A dialog and not a screen, so that a game goes on beneath it. */
export function SettingsDialog(): VNode {
  const t = text.value;
  const dialog = useRef<HTMLDialogElement>(null);
  const shown = openDialogs.value.at(-1) ?? "closed";
  useEffect(() => {
    if (shown === "closed") dialog.current?.close();
    else if (!dialog.current?.open) dialog.current?.showModal();
  }, [shown]);
  const title = shown === "calibration" ? t.calibration : t.settings;
  return (
    <dialog ref={dialog} aria-label={title} onClose={closeDialogs}>
      {shown !== "closed" && (
        <header>
          {openDialogs.value.length > 1 && (
            <IconButton icon="back" label={t.settings} onClick={closeTopDialog} />
          )}
          <h2>{title}</h2>
          <span class="spacer" />
          <IconButton icon="close" label={t.close} onClick={closeDialogs} />
        </header>
      )}
      {shown === "settings" && <Settings />}
      {shown === "calibration" && <Calibration />}
    </dialog>
  );
}
