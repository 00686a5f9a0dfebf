// Something that went wrong and has a sentence of its own. The message is that prompt's key.
export class Problem extends Error {}

// Settings that Python has refused. The message is its sentence, in the form's language.
export class Refusal extends Error {}
