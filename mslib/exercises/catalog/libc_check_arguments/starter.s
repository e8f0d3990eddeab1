// Your program: about 39 instructions, and its data.
