/** All that a command needs from its process. */
export interface Terminal {
  stdin: AsyncIterable<Uint8Array>;
  stdinIsTerminal: boolean;
  colour: boolean;
  /** Resolves once the text is written, however slow its reader is. */
  print(text: string): Promise<void>;
  printError(text: string): Promise<void>;
}
