import { watch } from "./board.js";
import { keepScreenOn } from "../shared/wake_lock.js";

keepScreenOn();

// Where this script or htmx cannot run, refresh.js takes over.
if (window.htmx) watch();
