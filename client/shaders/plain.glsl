// Makes the canvas shader that follows draw a shape, and read no image.
#define PLAIN
