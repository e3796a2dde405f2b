// The reader's enhancements. Every page can be read without them.
