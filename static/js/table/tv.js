import { watch } from "./board.js";

// Where this script or htmx cannot run, refresh.js takes over.
if (window.htmx) watch();
