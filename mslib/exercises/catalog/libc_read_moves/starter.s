// Your program: about 19 instructions, and its data.
