// Lines of text, in the system's fonts.
export const textCanvas = document.createElement('canvas');
const brush = textCanvas.getContext('2d', { willReadFrequently: true });

// Only a canvas that is in the document heeds its language.
textCanvas.style.display = 'none';
document.body.append(textCanvas);

// Returns the width and the height. The text has marks for its own direction.
export function paintText(text, pixels, bold, language) {
  const lang = language.replace('_', '-');
  const font = `${bold ? 'bold ' : ''}${pixels}px system-ui, sans-serif`;
  const style = { lang, font, direction: 'ltr', fillStyle: '#fff' };
  if (textCanvas.lang !== lang) {
    textCanvas.lang = lang;
  }
  Object.assign(brush, style);
  const ink = brush.measureText(text);
  const [height, baseline] = [Math.ceil(1.2 * pixels), Math.round(0.94 * pixels)];
  // A line with tall or deep letters grows at both sides, and so keeps its middle. Its size is
  // limited, since marks can be stacked without end.
  const excess = Math.max(ink.actualBoundingBoxAscent - baseline, ink.actualBoundingBoxDescent - (height - baseline), 0);
  const margin = Math.ceil(Math.min(excess, pixels / 2));
  const size = [Math.ceil(ink.width), height + 2 * margin];
  // Resizing clears the picture and the brush.
  [textCanvas.width, textCanvas.height] = size;
  Object.assign(brush, style);
  brush.fillText(text, 0, baseline + margin);
  return size;
}
