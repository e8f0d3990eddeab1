// Your program: about 28 instructions, and its data.
