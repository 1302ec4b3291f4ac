// Every address gets the same page, and shows the lobby or a table.

import { mountDialogs } from "./common/dialogs.js";
import { watchForInspection } from "./common/inspecting.js";
import { openLobby } from "./lobby/lobby.js";
import { openTable } from "./table/table.js";

const open = location.pathname.startsWith("/seat/") ? openTable : openLobby;
open(document.getElementById("page"));
mountDialogs(document.getElementById("dialogs"));
watchForInspection();
