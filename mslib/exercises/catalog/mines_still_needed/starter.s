// x0 = the clue's neighbours, x1 = its number, x2 = every proved mine.
// Leave the mines that it still needs in x1. About 6 instructions.
