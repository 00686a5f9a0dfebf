// Something that went wrong and has a sentence of its own. The message is that prompt's key.
export class Problem extends Error {}
