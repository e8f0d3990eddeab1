// Your program starts here, from nothing.
