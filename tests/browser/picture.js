// Given to WebDriver as an asynchronous script. It answers, for the next picture that the game draws,
// with OpenGL's error and the number of colours that are plainly different.
/* global arguments */
const done = arguments[0];
const gl = document.getElementById('canvas').getContext('webgl2');
let isWaiting = true;

function count() {
  delete gl.drawArraysInstanced;
  const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
  const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  done({ error: gl.getError(), colours: new Set(new Uint32Array(pixels.buffer).map(pixel => pixel & 0xf0f0f0)).size });
}

gl.drawArraysInstanced = (...given) => {
  WebGL2RenderingContext.prototype.drawArraysInstanced.apply(gl, given);
  if (isWaiting) {
    isWaiting = false;
    queueMicrotask(count);
  }
};
