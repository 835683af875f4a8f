// Lines of text, in the system's fonts.
export const textCanvas = document.createElement('canvas');
const brush = textCanvas.getContext('2d', { willReadFrequently: true });

// Returns the width and the height.
export function paintText(text, pixels, bold) {
  const font = `${bold ? 'bold ' : ''}${pixels}px system-ui, sans-serif`;
  brush.font = font;
  const size = [Math.ceil(brush.measureText(text).width), Math.ceil(1.2 * pixels)];
  // Resizing clears the picture and the brush.
  [textCanvas.width, textCanvas.height] = size;
  Object.assign(brush, { font, fillStyle: '#fff' });
  brush.fillText(text, 0, Math.round(0.94 * pixels));
  return size;
}
