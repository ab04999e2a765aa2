// Turns a chart's GLSL ES 1.00 into GLSL ES 3.00. Phones' drivers take more of the former than WebGL
// does, such as a loop whose bound is a uniform. Every line keeps its number, for the compiler's messages.

/** Passes through all of a shader's loops, for one pixel. It allows 64 × 64 samples. */
export const MOST_LOOP_PASSES = 5000;
/** While this uniform is true, a pixel is white if it went past MOST_LOOP_PASSES, and else black. */
export const TRIAL_UNIFORM = "chartdIsTrial";
/** The canvas's px for each px of the target, so that gl_FragCoord goes with `screenSize`. */
export const PIXEL_SIZE_UNIFORM = "chartdPixelSize";

const PRELUDE = `#version 300 es
precision highp float;
precision highp int;
out vec4 chartd_color;
uniform bool ${TRIAL_UNIFORM};
uniform vec2 ${PIXEL_SIZE_UNIFORM};
int chartd_passes = 0;
#line 1
`;
const LOOP_GUARD = `++chartd_passes <= ${MOST_LOOP_PASSES}`;

const REPLACEMENTS = new Map([
  ["main", "chartd_main"],
  ["varying", "in"],
  ["gl_FragColor", "chartd_color"],
  ["gl_FragCoord", `(gl_FragCoord * vec4(${PIXEL_SIZE_UNIFORM}, 1.0, 1.0))`],
  ["texture2D", "texture"],
  ["texture2DProj", "textureProj"],
  ["texture2DLod", "textureLod"],
  ["texture2DLodEXT", "textureLod"],
  ["texture2DGradEXT", "textureGrad"],
  ["__VERSION__", "100"],
  // These extensions are part of 3.00. GL_ES is a macro that is always defined.
  ["GL_OES_standard_derivatives", "GL_ES"],
  ["GL_EXT_shader_texture_lod", "GL_ES"],
]);

/** Keywords and functions of 3.00, which a shader in 1.00 may use as its own names. */
const NEW_WORDS = new Set(
  `active case centroid coherent common filter flat layout noperspective partition patch readonly
  resource restrict sample smooth subroutine uint writeonly acosh asinh atanh cosh determinant inverse
  isinf isnan modf outerProduct round roundEven sinh tanh texelFetch texture textureGrad textureLod
  textureOffset textureProj textureSize transpose trunc`.split(/\s+/),
);

const COMMENT = /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)/g;
const DROPPED_DIRECTIVE = /^[ \t]*#[ \t]*(?:version|extension)\b.*/gm;
const DIRECTIVE = /^[ \t]*#(?:\\\n|.)*/gm;
const WORD = /\b[A-Za-z_]\w*/g;
/** A type and a name, of which only the name is caught. */
const DECLARATION = /\b(?:void|bool|int|float|[bi]?vec[234]|mat[234]|sampler2D|struct)\s+(\w+)/g;
/** Of a plain variable, which is neither `const` nor `uniform`. */
const VARIABLE_TYPE = /^((?:(?:lowp|mediump|highp)\s+)?\w+)\s+\w+$/;

/** Text to put in before the character at an offset. */
type Insertion = [offset: number, text: string];

export interface Translation {
  source: string;
  hasLoops: boolean;
}

const blanked = (text: string): string => text.replace(/[^\n]/g, " ");

/** Takes back the prefix of the names that were changed, in a uniform's name or a message. */
export const withOwnNames = (text: string): string =>
  text.replaceAll("chartd_color", "gl_FragColor").replaceAll("chartd_", "");

function withInsertions(code: string, insertions: Insertion[]): string {
  const parts: string[] = [];
  let copied = 0;
  for (const [offset, text] of insertions.sort((a, b) => a[0] - b[0])) {
    parts.push(code.slice(copied, offset), text);
    copied = offset;
  }
  return parts.join("") + code.slice(copied);
}

function withNewNames(code: string): string {
  const declared = new Set(Array.from(code.matchAll(DECLARATION), (match) => match[1]));
  return code.replace(WORD, (word: string, offset: number) => {
    if (!NEW_WORDS.has(word)) return REPLACEMENTS.get(word) ?? word;
    // A driver may let a shader call a function of 3.00, and that call must stay.
    const isCall = /^\s*\(/.test(code.slice(offset + word.length));
    return isCall && !declared.has(word) ? word : `chartd_${word}`;
  });
}

/** Makes each loop end once the pixel has had its passes, so that no shader runs for ever. */
function loopGuards(code: string): Insertion[] {
  const insertions: Insertion[] = [];
  const guard = (from: number, to: number): void => {
    if (code.slice(from, to).trim() === "") insertions.push([to, LOOP_GUARD]);
    else insertions.push([from, "("], [to, `) && ${LOOP_GUARD}`]);
  };
  const open: { keyword: string | undefined; partStarts: number[] }[] = [];
  for (const match of code.matchAll(/\b(for|while)\s*\(|[();]/g)) {
    const end = match.index + match[0].length;
    if (match[0] === ";") open.at(-1)?.partStarts.push(end);
    else if (match[0] !== ")") open.push({ keyword: match[1], partStarts: [end] });
    else {
      const { keyword, partStarts = [] } = open.pop() ?? {};
      if (keyword === "while") guard(partStarts[0], match.index);
      if (keyword === "for" && partStarts.length === 3) guard(partStarts[1], partStarts[2] - 1);
    }
  }
  return insertions;
}

/** A variable outside any function, which has a value from `equals` up to `end`. */
interface Initializer {
  type: string;
  name: string;
  equals: number;
  end: number;
}

/** Those under an #if are left out, since they may not be compiled. */
function globalInitializers(code: string): Initializer[] {
  // One sign for each #if and #endif makes them nest like brackets.
  const plain = code.replace(DIRECTIVE, (line) => {
    const sign = /^\s*#\s*if/.test(line) ? "{" : /^\s*#\s*endif/.test(line) ? "}" : " ";
    return sign + blanked(line.slice(1));
  });
  const found: Initializer[] = [];
  let depth = 0;
  let start = 0;
  let type: string | undefined;
  let equals: number | undefined;
  for (const { 0: sign, index } of plain.matchAll(/[(){}[\],;=]/g)) {
    if ("({[".includes(sign)) depth++;
    if (")}]".includes(sign)) depth--;
    if (depth > 0) continue;
    if (sign === "=") equals ??= index;
    if (!",;}".includes(sign)) continue;
    const declarator = plain.slice(start, equals ?? index).trim();
    type ??= VARIABLE_TYPE.exec(declarator)?.[1] ?? "";
    if (type && equals !== undefined && sign !== "}") {
      found.push({ type, name: declarator.split(/\s+/).at(-1) ?? "", equals, end: index });
    }
    [start, equals] = [index + 1, undefined];
    if (sign !== ",") type = undefined;
  }
  return found;
}

/**
 * In 3.00 a global variable cannot start from a uniform. So each gets its value in a function, and
 * a spare variable takes up the rest of its declaration.
 */
const inFunction = ({ type, name, equals, end }: Initializer, i: number): Insertion[] => [
  [equals, `; void chartd_set${i}() { ${name} `],
  [end, `; } ${type} chartd_spare${i}`],
];

export function translate(original: string): Translation {
  const code = withNewNames(
    original
      .replace(/\r\n?/g, "\n")
      .replace(COMMENT, blanked)
      .replace(DROPPED_DIRECTIVE, "")
      .replace(/\bgl_FragData\s*\[\s*0\s*\]/g, "gl_FragColor"),
  );
  const guards = loopGuards(code);
  const initializers = globalInitializers(code);
  const body = withInsertions(code, [...guards, ...initializers.flatMap(inFunction)]);
  const main = `
void main() {
  ${initializers.map((_, i) => `chartd_set${i}();`).join(" ")}
  chartd_main();
  if (${TRIAL_UNIFORM}) chartd_color = vec4(chartd_passes > ${MOST_LOOP_PASSES} ? 1.0 : 0.0);
}`;
  return { source: PRELUDE + body + main, hasLoops: guards.length > 0 };
}
