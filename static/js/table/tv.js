import { watch } from "./board.js";
import { keepScreenOn } from "../shared/wake_lock.js";

keepScreenOn();

// Where this script cannot run, refresh.js takes over.
watch();
