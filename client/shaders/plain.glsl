// Makes the shader that follows do without its pattern or image, which is slow to look up without a GPU.
#define PLAIN
