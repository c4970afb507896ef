// Compiles the Swing test apps that run on Windows too, where a source is newer, and exports the folders of their classes.
const { join } = require('node:path');
const { compile } = require('./compile.cjs');

exports.CLASSES = compile(join(__dirname, 'Orders.java'), 11);
exports.KIT_CLASSES = compile(join(__dirname, '../kit/Kit.java'), 11);
