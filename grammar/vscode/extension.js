// A client for `sgc lsp`. Designers have no npm, so it needs nothing but VS Code itself, and it
// speaks only as much of the Language Server Protocol as that server does.
"use strict";

const { spawn } = require("child_process");
const fs = require("fs");
const vscode = require("vscode");

// Not the old versions that a diff shows, which would clash with the file itself.
const SELECTOR = ["file", "untitled"].map((scheme) => ({ language: "sg", scheme }));

/** One run of the server. `onEnd` hears why it ended, unless it was told to stop. */
class Connection {
  constructor([program, ...args], cwd, log, onNotice, onEnd) {
    Object.assign(this, { log, onNotice, onEnd });
    this.waiting = new Map();
    this.lastId = 0;
    this.unread = Buffer.alloc(0);
    const env = { ...process.env, PYTHONIOENCODING: "utf-8" };
    this.child = spawn(program, args, { cwd, env, shell: false, windowsHide: true });
    this.child.on("error", (error) => this.end(error.message));
    this.child.on("close", (code, signal) => this.end(`退出码 ${code ?? signal}`));
    // A broken pipe is followed by one of the two above.
    this.child.stdin.on("error", () => {});
    this.child.stdout.on("data", (chunk) => this.read(chunk));
    this.child.stderr.setEncoding("utf8").on("data", (text) => log.append(text));
  }

  send(message) {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    this.child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  /** The answer is null if the server fails or ends. */
  request(method, params) {
    if (this.ended) return Promise.resolve(null);
    this.send({ id: ++this.lastId, method, params });
    return new Promise((resolve) => this.waiting.set(this.lastId, resolve));
  }

  read(chunk) {
    this.unread = Buffer.concat([this.unread, chunk]);
    while (!this.ended) {
      // As Latin-1, a character is a byte, and lengths are given in bytes.
      const header = /Content-Length: (\d+)[^]*?\r\n\r\n/i.exec(this.unread.toString("latin1"));
      if (!header) return;
      const start = header.index + header[0].length;
      const end = start + Number(header[1]);
      if (this.unread.length < end) return;
      const body = this.unread.toString("utf8", start, end);
      this.unread = this.unread.subarray(end);
      this.receive(JSON.parse(body));
    }
  }

  receive({ id, method, params, result, error }) {
    if (method) return this.onNotice(method, params);
    if (error) this.log.appendLine(error.message);
    this.waiting.get(id)?.(result ?? null);
    this.waiting.delete(id);
  }

  end(reason) {
    if (this.ended) return;
    this.ended = true;
    // The server keeps nothing that it would have to save first.
    this.child.stdin.end();
    if (this.child.pid) this.child.kill();
    this.waiting.forEach((resolve) => resolve(null));
    if (reason) this.onEnd(reason);
  }
}

const fromPosition = ({ line, character }) => ({ line, character });
const toRange = ({ start, end }) =>
  new vscode.Range(start.line, start.character, end.line, end.character);
const toLocation = ({ uri, range }) => new vscode.Location(vscode.Uri.parse(uri), toRange(range));
const toEdit = ({ range, newText }) => new vscode.TextEdit(toRange(range), newText);

// The protocol counts severities and kinds from 1, and VS Code from 0.
function toDiagnostic({ range, message, severity, code, source, relatedInformation = [] }) {
  return Object.assign(new vscode.Diagnostic(toRange(range), message, severity - 1), {
    code,
    source,
    relatedInformation: relatedInformation.map(
      (one) => new vscode.DiagnosticRelatedInformation(toLocation(one.location), one.message),
    ),
  });
}

function toCompletion({ label, kind, filterText, sortText, textEdit }) {
  const fields = { filterText, sortText, insertText: textEdit.newText };
  const item = new vscode.CompletionItem(label, kind - 1);
  return Object.assign(item, fields, { range: toRange(textEdit.range) });
}

function toSymbol({ name, detail, kind, range, selectionRange, children = [] }) {
  const ranges = [range, selectionRange].map(toRange);
  const symbol = new vscode.DocumentSymbol(name, detail, kind - 1, ...ranges);
  return Object.assign(symbol, { children: children.map(toSymbol) });
}

function toAction({ title, diagnostics, isPreferred, edit: { changes } }) {
  const edit = new vscode.WorkspaceEdit();
  for (const uri in changes) edit.set(vscode.Uri.parse(uri), changes[uri].map(toEdit));
  const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
  return Object.assign(action, { edit, isPreferred, diagnostics: diagnostics.map(toDiagnostic) });
}

/** Keeps a running server told of the files, and passes the editor's questions to it. */
function attach(server, capabilities) {
  const { languages, workspace } = vscode;
  const named = (document, more) => ({ textDocument: { uri: document.uri.toString(), ...more } });
  const tell = (method, paramsOf) => (document) => {
    if (!languages.match(SELECTOR, document)) return;
    server.send({ method: `textDocument/${method}`, params: paramsOf(document) });
  };
  const opened = tell("didOpen", (one) =>
    named(one, { languageId: "sg", version: one.version, text: one.getText() }),
  );
  const changed = tell("didChange", (one) => ({
    ...named(one, { version: one.version }),
    contentChanges: [{ text: one.getText() }],
  }));
  const onDisk = (type) => (uri) => {
    const changes = [{ uri: uri.toString(), type }];
    server.send({ method: "workspace/didChangeWatchedFiles", params: { changes } });
  };
  const ask = async (method, document, params, convert) => {
    const found = await server.request(`textDocument/${method}`, { ...named(document), ...params });
    return found && convert(found);
  };
  const askAt = (method, convert) => (document, position) =>
    ask(method, document, { position: fromPosition(position) }, convert);

  const completion = {
    provideCompletionItems: askAt("completion", ({ items, isIncomplete }) => {
      return new vscode.CompletionList(items.map(toCompletion), isIncomplete);
    }),
  };
  const triggers = capabilities.completionProvider.triggerCharacters;
  const watcher = workspace.createFileSystemWatcher("**/*.[sS][gG]");
  workspace.textDocuments.forEach(opened);
  return [
    workspace.onDidOpenTextDocument(opened),
    workspace.onDidChangeTextDocument((one) => one.contentChanges.length && changed(one.document)),
    workspace.onDidCloseTextDocument(tell("didClose", named)),
    watcher,
    watcher.onDidCreate(onDisk(1)),
    watcher.onDidChange(onDisk(2)),
    watcher.onDidDelete(onDisk(3)),
    languages.registerCompletionItemProvider(SELECTOR, completion, ...triggers),
    languages.registerHoverProvider(SELECTOR, {
      provideHover: askAt("hover", ({ contents, range }) => {
        return new vscode.Hover(new vscode.MarkdownString(contents.value), toRange(range));
      }),
    }),
    languages.registerDefinitionProvider(SELECTOR, {
      provideDefinition: askAt("definition", toLocation),
    }),
    languages.registerDocumentSymbolProvider(SELECTOR, {
      provideDocumentSymbols: (document) =>
        ask("documentSymbol", document, {}, (all) => all.map(toSymbol)),
    }),
    languages.registerCodeActionsProvider(SELECTOR, {
      provideCodeActions(document, { start, end }) {
        const range = { start: fromPosition(start), end: fromPosition(end) };
        const params = { range, context: { diagnostics: [] } };
        return ask("codeAction", document, params, (all) => all.map(toAction));
      },
    }),
    languages.registerDocumentFormattingEditProvider(SELECTOR, {
      provideDocumentFormattingEdits: (document, options) =>
        ask("formatting", document, { options }, (all) => all.map(toEdit)),
    }),
  ];
}

function activate(context) {
  const log = vscode.window.createOutputChannel("sgc");
  const problems = vscode.languages.createDiagnosticCollection("sgc");
  let server;
  let attached = [];

  function stop() {
    server?.end();
    attached.splice(0).forEach((one) => one.dispose());
    problems.clear();
  }

  function notice(method, params) {
    if (method === "textDocument/publishDiagnostics") {
      problems.set(vscode.Uri.parse(params.uri), params.diagnostics.map(toDiagnostic));
    } else if (params?.message) {
      log.appendLine(params.message);
    }
  }

  async function fail(reason) {
    const message = attached.length
      ? `sgc 意外退出了（${reason}），查错和补全已停止。`
      : `无法启动 sgc（${reason}）。如果重装或移动过 Python 或 sgc，请再运行一次 sgc vscode，` +
        "重新安装本扩展；如果改过设置 sgc.serverCommand，请检查它。";
    stop();
    log.appendLine(message);
    const choice = await vscode.window.showErrorMessage(message, "重新启动", "查看详情");
    if (choice === "重新启动") start();
    if (choice === "查看详情") log.show();
  }

  async function start() {
    stop();
    const command = vscode.workspace.getConfiguration("sgc").get("serverCommand");
    log.appendLine(`启动：${JSON.stringify(command)}`);
    if (!Array.isArray(command) || !command[0]) return fail("命令应是一个列表，第一项是程序");
    // Python looks for modules in the working directory first, as Windows does for programs, so
    // it is an empty one. The extension's own would do, but Windows could not then replace it.
    const cwd = context.globalStorageUri.fsPath;
    try {
      fs.mkdirSync(cwd, { recursive: true });
      server = new Connection(command, cwd, log, notice, fail);
    } catch (error) {
      return fail(error.message);
    }
    const own = server;
    const folders = vscode.workspace.workspaceFolders ?? [];
    const starting = own.request("initialize", {
      processId: process.pid,
      rootUri: null,
      workspaceFolders: folders.map(({ uri, name }) => ({ uri: uri.toString(), name })),
      capabilities: {},
    });
    vscode.window.setStatusBarMessage("正在启动 sgc……", starting);
    const answer = await starting;
    if (own.ended) return;
    if (!answer) return fail("它拒绝了连接");
    own.send({ method: "initialized", params: {} });
    attached = attach(own, answer.capabilities);
  }

  context.subscriptions.push(
    { dispose: stop },
    log,
    problems,
    vscode.commands.registerCommand("sgc.restart", start),
    vscode.workspace.onDidChangeWorkspaceFolders(start),
    vscode.workspace.onDidChangeConfiguration((one) => one.affectsConfiguration("sgc") && start()),
  );
  start();
}

module.exports = { activate };
