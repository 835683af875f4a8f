// This makes the page's WebGL 2 the least that the specification allows. It has no extensions, reports the
// least limits, and logs an error for whatever goes over one. `probe.most` has the most that was used of each.
const LEAST = {
  MAX_TEXTURE_SIZE: 2048,
  MAX_RENDERBUFFER_SIZE: 2048,
  MAX_VIEWPORT_DIMS: 2048,
  MAX_SAMPLES: 4,
  MAX_COLOR_ATTACHMENTS: 4,
  MAX_ELEMENT_INDEX: 2 ** 24 - 1,
  MAX_VERTEX_ATTRIBS: 16,
  MAX_VARYING_VECTORS: 15,
  MAX_VERTEX_UNIFORM_VECTORS: 256,
  MAX_FRAGMENT_UNIFORM_VECTORS: 224,
  MAX_UNIFORM_BLOCK_SIZE: 16384,
  MAX_UNIFORM_BUFFER_BINDINGS: 24,
  MAX_VERTEX_UNIFORM_BLOCKS: 12,
  MAX_FRAGMENT_UNIFORM_BLOCKS: 12,
  MAX_TEXTURE_IMAGE_UNITS: 16,
  MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
};
const calls = WebGL2RenderingContext.prototype;
const ROWS = { [calls.FLOAT_MAT2]: 2, [calls.FLOAT_MAT3]: 3, [calls.FLOAT_MAT4]: 4 };
const most = {};
window.mostUsed = most;

function use(limit, ...amounts) {
  const amount = Math.max(...amounts);
  if (amount > (most[limit] ?? 0)) {
    most[limit] = amount;
    if (amount > LEAST[limit]) {
      console.error(`${amount} is over ${limit}`);
    }
  }
}

function after(name, check) {
  const call = calls[name];
  calls[name] = function (...given) {
    call.apply(this, given);
    check(this, ...given);
  };
}

const getParameter = calls.getParameter;
calls.getParameter = function (asked) {
  const limit = Object.keys(LEAST).find(name => calls[name] === asked);
  if (limit === 'MAX_VIEWPORT_DIMS') {
    return Int32Array.of(LEAST[limit], LEAST[limit]);
  }
  return limit ? LEAST[limit] : getParameter.call(this, asked);
};
calls.getExtension = () => null;
calls.getSupportedExtensions = () => [];

after('texImage2D', (gl, ...given) => {
  const [width, height] = given.length === 6 ? [given[5].width, given[5].height] : given.slice(3, 5);
  use('MAX_TEXTURE_SIZE', width, height);
});
after('texStorage2D', (gl, target, levels, format, width, height) => use('MAX_TEXTURE_SIZE', width, height));
after('renderbufferStorage', (gl, target, format, width, height) => use('MAX_RENDERBUFFER_SIZE', width, height));
after('renderbufferStorageMultisample', (gl, target, samples, format, width, height) => {
  use('MAX_SAMPLES', samples);
  use('MAX_RENDERBUFFER_SIZE', width, height);
});
after('viewport', (gl, x, y, width, height) => {
  use('MAX_VIEWPORT_DIMS', width, height);
  // A browser gives a larger canvas fewer pixels than it asks for, without a word.
  use('MAX_RENDERBUFFER_SIZE', gl.canvas.width, gl.canvas.height);
});
after('framebufferTexture2D', (gl, target, attachment) => {
  if (attachment >= gl.COLOR_ATTACHMENT0 && attachment <= gl.COLOR_ATTACHMENT15) {
    use('MAX_COLOR_ATTACHMENTS', attachment - gl.COLOR_ATTACHMENT0 + 1);
  }
});
after('enableVertexAttribArray', (gl, index) => use('MAX_VERTEX_ATTRIBS', index + 1));
after('activeTexture', (gl, unit) => use('MAX_COMBINED_TEXTURE_IMAGE_UNITS', unit - gl.TEXTURE0 + 1));
after('bindBufferBase', (gl, target, index) => use('MAX_UNIFORM_BUFFER_BINDINGS', index + 1));
after('bufferData', (gl, target, memory, usage, offset, length) => {
  // Indices are taken to have 32 bits.
  if (target === gl.ELEMENT_ARRAY_BUFFER && length) {
    const indices = new Uint32Array(memory.buffer, offset, length >> 2);
    use('MAX_ELEMENT_INDEX', indices.reduce((largest, index) => Math.max(largest, index), 0));
  }
});

// WebGL cannot list varyings, so this counts each that the text declares, whatever #if it is under.
function varyingRows(text) {
  const declarations = [...text.matchAll(/^\s*(?:\w+ )*VARYING (?:\w+p )?(\w+) ([^;]+);/gm)];
  const rowsOf = (type, name) => Number(/^mat(\d)/.exec(type)?.[1] ?? 1) * Number(/\[(.*)\]/.exec(name)?.[1] ?? 1);
  return declarations.flatMap(([, type, names]) => names.split(',').map(name => rowsOf(type, name))).reduce((sum, rows) => sum + rows, 0);
}

// Nothing is taken to be packed, and each uniform counts in both stages, so no driver needs more.
after('linkProgram', (gl, program) => {
  const places = kind => [...Array(gl.getProgramParameter(program, kind)).keys()];
  const loose = places(gl.ACTIVE_UNIFORMS).map(i => gl.getActiveUniform(program, i))
    .filter(({ name }) => gl.getUniformLocation(program, name));
  const vectors = loose.reduce((sum, { type, size }) => sum + size * (ROWS[type] ?? 1), 0);
  const samplers = loose.filter(({ type }) => type === gl.SAMPLER_2D).reduce((sum, { size }) => sum + size, 0);
  const blocks = places(gl.ACTIVE_UNIFORM_BLOCKS);
  use('MAX_VERTEX_UNIFORM_VECTORS', vectors);
  use('MAX_FRAGMENT_UNIFORM_VECTORS', vectors);
  use('MAX_TEXTURE_IMAGE_UNITS', samplers);
  use('MAX_VERTEX_TEXTURE_IMAGE_UNITS', samplers);
  use('MAX_VERTEX_UNIFORM_BLOCKS', blocks.length);
  use('MAX_FRAGMENT_UNIFORM_BLOCKS', blocks.length);
  use('MAX_UNIFORM_BLOCK_SIZE', ...blocks.map(i => gl.getActiveUniformBlockParameter(program, i, gl.UNIFORM_BLOCK_DATA_SIZE)));
  for (const { name, type } of places(gl.ACTIVE_ATTRIBUTES).map(i => gl.getActiveAttrib(program, i))) {
    use('MAX_VERTEX_ATTRIBS', gl.getAttribLocation(program, name) + (ROWS[type] ?? 1));
  }
});
after('shaderSource', (gl, shader, text) => use('MAX_VARYING_VECTORS', varyingRows(text)));
window.leastLimits = LEAST;
