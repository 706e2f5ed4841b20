/** The connection to one `ptxkit server`. */

import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import type { LogOutputChannel } from "vscode";
import * as lsp from "vscode-languageclient/node";

export const SOURCE_LANGUAGES = ["cuda-cpp", "cpp", "c", "python"];
const LAST_WORDS_MS = 500;

/** Other schemes hold such things as the old side of a diff, whose problems are not the user's. */
function documentsIn(languages: string[]): lsp.DocumentSelector {
  return languages.flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
}

/**
 * Gives source files diagnostics, fixes and hover. Were they in the client's own selector, ptxkit
 * would also count as their formatter, renamer and so on, beside clangd or pyright.
 */
function inlinePtx(client: lsp.LanguageClient): lsp.StaticFeature {
  const features = [
    client.getFeature(lsp.DidOpenTextDocumentNotification.method),
    client.getFeature(lsp.DidChangeTextDocumentNotification.method),
    client.getFeature(lsp.DidSaveTextDocumentNotification.method),
    client.getFeature(lsp.DidCloseTextDocumentNotification.method),
    client.getFeature(lsp.HoverRequest.method),
    client.getFeature(lsp.CodeActionRequest.method),
  ];
  return {
    initialize(capabilities) {
      for (const feature of features) {
        feature.initialize(capabilities, documentsIn(SOURCE_LANGUAGES));
      }
    },
    getState: () => ({ kind: "static" }),
    fillClientCapabilities: () => undefined,
    clear: () => undefined,
  };
}

/** Until it has started once it shows no message and does not retry: the caller says why. */
export class PtxkitClient extends lsp.LanguageClient {
  private hasStarted = false;
  private lastWords: Promise<string | undefined> | undefined;

  constructor(program: string, log: LogOutputChannel, withInlinePtx: boolean) {
    const options: lsp.LanguageClientOptions = {
      documentSelector: documentsIn(["ptx"]),
      outputChannel: log,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: (...problem) => onCrash.error(...problem),
        closed: () =>
          this.hasStarted ? onCrash.closed() : { action: lsp.CloseAction.DoNotRestart },
      },
      stdioOptions: {
        stdout: () => undefined,
        stderr: (input) => {
          let last: string | undefined;
          const lines = createInterface({ input }).on("line", (line) => {
            log.error(line);
            last = line.trim() || last;
          });
          this.lastWords = once(lines, "close").then(() => last);
        },
      },
    };
    super("ptxkit", "ptxkit", { command: program, args: ["server"] }, options);
    const onCrash = this.createDefaultErrorHandler();
    if (withInlinePtx) this.registerFeature(inlinePtx(this));
  }

  /** Throws the last line that the program wrote, which for a missing extra says what to run. */
  async connect(): Promise<void> {
    try {
      await this.start();
      this.hasStarted = true;
    } catch (cause) {
      const said = await Promise.race([this.lastWords, setTimeout(LAST_WORDS_MS, undefined)]);
      throw new Error(`The server did not start. ${said ?? String(cause)}`, { cause });
    }
  }

  override error(message: string, data?: unknown, show?: boolean | "force"): void {
    super.error(message, data, this.hasStarted && show);
  }
}
