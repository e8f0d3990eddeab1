// Run this box as it is, and it fills with your stage 6.
// Or, if your program is in a file, add the line: .include "minesweeper.s"
