// The ten presets of extra.json, in GLSL ES 3.00. The table brings their defaults.

const SHARED = `#version 300 es
precision highp float;
precision highp int;
in vec2 uv;
out vec4 result;
uniform sampler2D screenTexture;
uniform vec2 screenSize;
uniform float time;

const float PI = 3.14159265;
const float MOST_SAMPLES = 64.0;
// pow() is not defined for a base of 0.
const float TINY = 1e-12;

vec4 pictureAt(vec2 place) { return textureLod(screenTexture, place, 0.0); }

// Multiplying by it turns a difference of places into screen widths.
vec2 toWidths() { return vec2(1.0, screenSize.y / screenSize.x); }

// From 0 up to 1. It works on integers, so every GPU gives the same.
float hash(vec3 key) {
  uvec3 words = floatBitsToUint(key);
  uint bits = 0x9e3779b9u;
  for (int i = 0; i < 3; i++) {
    bits ^= words[i];
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    bits ^= bits >> 16;
  }
  return float(bits >> 8) / 16777216.0;
}
`;

const BODIES: Record<string, string> = {
  grayscale: `
uniform float factor;
void main() {
  vec3 own = pictureAt(uv).rgb;
  float luma = dot(own, vec3(0.299, 0.587, 0.114));
  result = vec4(mix(own, vec3(luma), factor), 1.0);
}`,

  pixel: `
uniform float size;
void main() {
  vec2 cell = max(abs(size), 0.001) / screenSize;
  result = pictureAt(floor(uv / cell + 0.5) * cell);
}`,

  noise: `
uniform float seed, power;
void main() {
  vec2 pixel = floor(uv * screenSize);
  vec2 chance = vec2(hash(vec3(pixel, seed)), hash(vec3(-1.0 - pixel, seed)));
  result = pictureAt(uv + (chance - 0.5) * power);
}`,

  vignette: `
uniform vec4 color;
uniform float extend, radius;
void main() {
  vec2 inward = uv * (1.0 - uv);
  result = mix(color, pictureAt(uv), pow(max(radius * inward.x * inward.y, TINY), extend));
}`,

  radialBlur: `
uniform float centerX, centerY, power, sampleCount;
void main() {
  float count = clamp(floor(sampleCount), 1.0, MOST_SAMPLES);
  vec2 stride = (vec2(centerX, centerY) - uv) * power;
  vec4 sum = vec4(0.0);
  for (float i = 0.0; i < count; i++) sum += pictureAt(uv + i * stride);
  result = sum / count;
}`,

  chromatic: `
uniform float sampleCount, power;
void main() {
  // With fewer than three samples, some colour would have no weight.
  float count = clamp(floor(sampleCount), 3.0, MOST_SAMPLES);
  vec2 reach = power * vec2(uv.x - 0.5, 0.5 - uv.y);
  vec3 sum = vec3(0.0), weights = vec3(0.0);
  for (float i = 0.0; i < count; i++) {
    float t = 2.0 * i / (count - 1.0) - 1.0;
    vec3 weight = max(vec3(-t, 1.0 - abs(t), t), 0.0);
    sum += weight * pictureAt(uv + t * reach).rgb;
    weights += weight;
  }
  result = vec4(sum / weights, 1.0);
}`,

  circleBlur: `
uniform float size;
// A larger circle is searched on a coarser grid, so that it costs no more.
const float MOST_STEPS = 16.0;
void main() {
  float pitch = max(size / MOST_STEPS, 1.0);
  float radius = clamp(size, 0.0, MOST_STEPS);
  vec2 stride = pitch / screenSize;
  result = pictureAt(uv);
  float brightest = dot(result.rgb, result.rgb);
  for (float y = -floor(radius); y <= radius; y++) {
    float halfRow = floor(sqrt(max(radius * radius - y * y, 0.0)) + 0.001);
    for (float x = -halfRow; x <= halfRow; x++) {
      vec4 other = pictureAt(uv + vec2(x, y) * stride);
      float brightness = dot(other.rgb, other.rgb);
      if (brightness > brightest) result = other;
      brightest = max(brightest, brightness);
    }
  }
}`,

  glitch: `
uniform float power, rate, speed, blockCount, colorRate;
void main() {
  float isActive = hash(vec3(floor(time * speed), 0.0, 0.0)) < rate ? 1.0 : 0.0;
  float shift = (hash(vec3(floor(uv.y * blockCount), time, 1.0)) - 0.5) * power;
  vec2 place = uv + vec2(isActive * shift, 0.0);
  vec2 split = vec2(isActive * colorRate, 0.0);
  result = vec4(pictureAt(place + split).r, pictureAt(place).g, pictureAt(place - split).b, 1.0);
}`,

  fisheye: `
uniform float power;
void main() {
  vec2 fromCenter = (uv - 0.5) * toWidths();
  float r = length(fromCenter);
  float corner = length(0.5 * toWidths());
  float halfSide = 0.5 * min(toWidths().y, 1.0);
  float k = PI * power / corner;
  float reach = k > 0.0
    ? corner * tan(k * r) / tan(k * corner)
    : halfSide * atan(10.0 * k * r) / atan(10.0 * k * halfSide);
  // Nearer to 0, a GPU's tan() is too coarse, and nothing would move by a pixel.
  bool bends = abs(k) > 0.002 && r > 0.0;
  result = pictureAt(bends ? 0.5 + (uv - 0.5) * reach / r : uv);
}`,

  shockwave: `
uniform float progress, centerX, centerY, width, distortion, expand;
void main() {
  vec2 fromCenter = uv - vec2(centerX, centerY);
  float r = length(fromCenter * toWidths());
  float d = r - progress;
  result = pictureAt(uv);
  if (abs(d) > width || r * progress == 0.0) return;
  float g = (1.0 - pow(max(abs(d * expand), TINY), distortion)) / (40.0 * r * progress);
  result = pictureAt(uv + fromCenter / r * g * d) * (1.0 + g);
}`,
};

export const presetSource = (name: string): string => SHARED + BODIES[name];

/** Draws the picture as it is, at the size of its target. */
export const COPY_SOURCE = `${SHARED}void main() { result = pictureAt(uv); }`;
