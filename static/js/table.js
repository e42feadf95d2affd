import "./moves.js";
import "./chips.js";
import "./keys.js";
import "./attention.js";
import "./talk.js";
