// The default ids hash a module's absolute path, so two clones would build different files.
module.exports = { optimization: { moduleIds: 'natural', chunkIds: 'natural' } };
