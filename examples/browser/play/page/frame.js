// The browser table runs in a frame, so that it has its own styles and each match starts afresh.
// The build copies its files, as they are, into table/.

import { openTable } from "./table/main.js";

window.openTable = openTable;
