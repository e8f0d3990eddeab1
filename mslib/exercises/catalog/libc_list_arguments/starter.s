// Your program: about 12 instructions, and its data.
