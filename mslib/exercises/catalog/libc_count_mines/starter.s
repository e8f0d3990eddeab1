// Your program: about 16 instructions, and its data.
