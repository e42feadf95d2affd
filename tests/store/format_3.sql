-- A database as version 2.0 wrote it. Never regenerate it after that release: later versions must go on opening it.
-- It has a kept match, a claim, an earlier holder, a round and a tournament in progress, and an erasure just begun.
-- The guests' tokens are token-of-ann, token-of-bo, token-of-bo2 and token-of-di.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE attempts (
	code TEXT NOT NULL,
	member TEXT NOT NULL,
	attempt TEXT NOT NULL,
	marks TEXT NOT NULL,
	finished BOOLEAN NOT NULL,
	cost INTEGER NOT NULL,
	decisions INTEGER NOT NULL,
	mistakes INTEGER NOT NULL,
	net INTEGER NOT NULL,
	PRIMARY KEY (code, member)
);
CREATE TABLE claims (
	code TEXT NOT NULL,
	guest TEXT NOT NULL,
	member TEXT NOT NULL,
	asked_at DOUBLE NOT NULL,
	declined_at DOUBLE,
	told BOOLEAN NOT NULL,
	PRIMARY KEY (code, guest)
);
INSERT INTO "claims" VALUES('475ZAJ7C','ge46355ccc2e56185','m2',1.79861163966813611988e+09,NULL,0);
CREATE TABLE dailies (
	day TEXT NOT NULL,
	code TEXT NOT NULL,
	PRIMARY KEY (day)
);
CREATE TABLE deleted_rooms (
	code TEXT NOT NULL,
	deleted_at DOUBLE NOT NULL,
	PRIMARY KEY (code)
);
CREATE TABLE device_links (
	guest TEXT NOT NULL,
	hash TEXT NOT NULL,
	expires_at DOUBLE NOT NULL,
	PRIMARY KEY (guest),
	UNIQUE (hash)
);
CREATE TABLE earlier_holders (
	code TEXT NOT NULL,
	member TEXT NOT NULL,
	guest TEXT NOT NULL,
	lost_at DOUBLE NOT NULL,
	until DOUBLE NOT NULL,
	was_opener BOOLEAN NOT NULL,
	renamed BOOLEAN NOT NULL,
	PRIMARY KEY (code, member, guest)
);
INSERT INTO "earlier_holders" VALUES('475ZAJ7C','m2','gd675af8c95b16e1c',1.79861163957005071637e+09,1.79921643957005071646e+09,0,0);
CREATE TABLE facts (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('signing_key','e745f188097d537eb41a99990eb69f660c2f2e118d1933a7b44fcb57fb3b3c02');
CREATE TABLE finished_days (
	guest TEXT NOT NULL,
	day TEXT NOT NULL,
	PRIMARY KEY (guest, day)
);
CREATE TABLE guests (
	id TEXT NOT NULL,
	name TEXT NOT NULL, picture TEXT DEFAULT '' NOT NULL, seen_at DOUBLE DEFAULT '0' NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "guests" VALUES('g70378ea4a9b9f1aa','Ann','',1798611639.02875);
INSERT INTO "guests" VALUES('gd675af8c95b16e1c','Bo','',1.79861163924284338947e+09);
INSERT INTO "guests" VALUES('gafff0fc4625c389e','Bo','',1.79861163953608393668e+09);
INSERT INTO "guests" VALUES('ge46355ccc2e56185','Di','',1.79861163964455461495e+09);
CREATE TABLE jobs (
	kind TEXT NOT NULL,
	subject TEXT NOT NULL,
	not_before DOUBLE NOT NULL,
	PRIMARY KEY (kind, subject)
);
INSERT INTO "jobs" VALUES('erase','g7606fef05d7d13ac',1.79861164147464752194e+09);
CREATE TABLE matches (
	code TEXT NOT NULL,
	last_round INTEGER NOT NULL,
	number INTEGER NOT NULL,
	first_round INTEGER NOT NULL,
	finished_at TEXT NOT NULL,
	rules TEXT NOT NULL,
	podium TEXT NOT NULL,
	PRIMARY KEY (code, last_round)
);
INSERT INTO "matches" VALUES('475ZAJ7C',1,1,1,'2026-12-30T06:20:39Z','{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false}','[[1,"m1",-5],[1,"m2",-5],[1,"m3",-5]]');
CREATE TABLE members (
	code TEXT NOT NULL,
	id TEXT NOT NULL,
	guest TEXT NOT NULL,
	name TEXT NOT NULL,
	label TEXT NOT NULL,
	picture TEXT NOT NULL,
	bot BOOLEAN NOT NULL,
	removed BOOLEAN NOT NULL,
	banned BOOLEAN NOT NULL,
	erased BOOLEAN NOT NULL,
	alias_of TEXT,
	PRIMARY KEY (code, id)
);
INSERT INTO "members" VALUES('475ZAJ7C','m1','g70378ea4a9b9f1aa','Ann','Ann','🌻',0,0,0,0,NULL);
INSERT INTO "members" VALUES('475ZAJ7C','m2','gafff0fc4625c389e','Bo','Bo','🦖',0,0,0,0,NULL);
INSERT INTO "members" VALUES('475ZAJ7C','m3','g7606fef05d7d13ac','Zenobia','Zenobia','🐢',0,0,0,0,NULL);
INSERT INTO "members" VALUES('YWTVQ7ET','m1','g70378ea4a9b9f1aa','Ann','Ann','🦊',0,0,0,0,NULL);
INSERT INTO "members" VALUES('YWTVQ7ET','m2','ge46355ccc2e56185','Di','Di','🐼',0,0,0,0,NULL);
CREATE TABLE messages (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	member TEXT NOT NULL,
	text TEXT NOT NULL,
	"key" TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "messages" VALUES('475ZAJ7C',1,'m2','Good night','');
INSERT INTO "messages" VALUES('475ZAJ7C',2,'m3','Zenobia was here','');
CREATE TABLE players (
	code TEXT NOT NULL,
	member TEXT NOT NULL,
	chips BIGINT NOT NULL,
	net BIGINT NOT NULL,
	match_score BIGINT NOT NULL,
	bot BOOLEAN NOT NULL,
	rounds INTEGER NOT NULL,
	wins INTEGER NOT NULL,
	rebuys INTEGER NOT NULL,
	match_rounds INTEGER NOT NULL,
	matches INTEGER NOT NULL,
	matches_won INTEGER NOT NULL,
	colour INTEGER NOT NULL,
	PRIMARY KEY (code, member)
);
INSERT INTO "players" VALUES('475ZAJ7C','m1',10075,25,75,0,2,1,0,1,1,1,0);
INSERT INTO "players" VALUES('475ZAJ7C','m2',10050,0,50,0,2,1,0,1,1,1,1);
INSERT INTO "players" VALUES('475ZAJ7C','m3',10000,-50,0,0,1,0,0,0,1,1,2);
INSERT INTO "players" VALUES('8VGB9GGE','m1',10000,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "players" VALUES('8VGB9GGE','m2',10000,0,0,0,0,0,0,0,0,0,1);
CREATE TABLE plays (
	code TEXT NOT NULL,
	member TEXT NOT NULL,
	number INTEGER NOT NULL,
	seat INTEGER NOT NULL,
	PRIMARY KEY (code, member, number, seat)
)
 WITHOUT ROWID

;
INSERT INTO "plays" VALUES('475ZAJ7C','m1',1,1);
INSERT INTO "plays" VALUES('475ZAJ7C','m1',2,1);
INSERT INTO "plays" VALUES('475ZAJ7C','m2',1,2);
INSERT INTO "plays" VALUES('475ZAJ7C','m2',2,2);
INSERT INTO "plays" VALUES('475ZAJ7C','m3',1,3);
CREATE TABLE practice (
	guest TEXT NOT NULL,
	version INTEGER NOT NULL,
	used_at DOUBLE NOT NULL,
	state TEXT NOT NULL,
	PRIMARY KEY (guest)
);
CREATE TABLE room_names (
	code TEXT NOT NULL,
	name TEXT NOT NULL,
	PRIMARY KEY (code)
);
INSERT INTO "room_names" VALUES('475ZAJ7C','Friday');
INSERT INTO "room_names" VALUES('YWTVQ7ET','Cup');
CREATE TABLE rooms (
	code TEXT NOT NULL,
	roster TEXT NOT NULL,
	owner TEXT,
	kind TEXT NOT NULL,
	phase TEXT NOT NULL,
	version BIGINT NOT NULL,
	format INTEGER NOT NULL,
	size INTEGER NOT NULL,
	active_at DOUBLE NOT NULL,
	due DOUBLE,
	roster_version BIGINT DEFAULT '0' NOT NULL,
	absent_version BIGINT DEFAULT '0' NOT NULL,
	talk_version BIGINT DEFAULT '0' NOT NULL,
	state TEXT NOT NULL,
	PRIMARY KEY (code)
);
INSERT INTO "rooms" VALUES('475ZAJ7C','475ZAJ7C',NULL,'table','playing',25,3,2,1.79861163990888285636e+09,NULL,18,15,6,'{"code":"475ZAJ7C","opener":"m1","host":"m1","named_by":"","active_at":1798611639.9088829,"recovered_by":0,"version":25,"name":"","roster":{},"away":[],"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"shoe":{"decks":6,"counts":"4556665666566636656666656656565656666656656666566656"},"secret":"5cd7f273a0196f868c8eede414968c76dded528fdf32c001c6c595e09e081710","seats":{"m1":{"number":1,"player":{"member":"m1","chips":10075,"rounds":2,"wins":1,"net":25,"match_rounds":1,"match_score":75,"matches":1,"matches_won":1},"bet":50,"last_bet":50},"m2":{"number":2,"player":{"member":"m2","chips":10050,"rounds":2,"wins":1,"match_rounds":1,"match_score":50,"matches":1,"matches_won":1,"colour":1},"bet":50,"last_bet":50}},"round":{"number":3,"deal":{"secret":"5cd7f273a0196f868c8eede414968c76dded528fdf32c001c6c595e09e081710","seeds":["",""],"opening_counts":"4556665666566636656666656656565656666656656666566656","shoe":{"decks":6,"counts":"4556665566566636656666655556565656666646646666556656"},"draws":["7D","QS","TH","7C","JD","2S"],"reshuffled":false},"house":["JD","2S"],"entries":{"1":{"seat":1,"member":"m1","chips":10075,"bet":50,"hands":[{"cards":["7D","QS"],"stake":50}]},"2":{"seat":2,"member":"m2","chips":10050,"bet":50,"hands":[{"cards":["TH","7C"],"stake":50}]}},"step":"playing","turn":[1],"moves":[]},"rounds_played":2,"match_played":1,"paused":false,"locked":false,"finished":false,"clocks":{},"turned_at":25,"acted_at":{},"absent":{},"talk":[],"tournament":null,"matches_played":1,"podium":null,"last_rules":null,"merging":[],"unseated_heirs":[],"said":2,"deserted":false,"own":false}');
INSERT INTO "rooms" VALUES('YWTVQ7ET','YWTVQ7ET',NULL,'tournament','playing',4,3,2,1.79861164008745384214e+09,0.0,3,0,0,'{"code":"YWTVQ7ET","opener":"m1","host":"m1","named_by":"","active_at":1798611640.0874538,"recovered_by":0,"version":4,"name":"","roster":{},"away":[],"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"stages":1,"phase":"playing","stage":1,"entrants":{"m1":{"member":"m1","scores":{"1":0}},"m2":{"member":"m2","scores":{"1":0}}},"seatings":[{"code":"8VGB9GGE","stage":1,"members":["m1","m2"]}],"paused_at":null,"break_ends":null}');
INSERT INTO "rooms" VALUES('8VGB9GGE','YWTVQ7ET',NULL,'table','betting',1,3,0,1.79861164008745384214e+09,1.79861224008745384213e+09,0,0,0,'{"code":"8VGB9GGE","opener":"m1","host":"m1","named_by":"","active_at":1798611640.0874538,"recovered_by":0,"version":1,"name":"","roster":{},"away":[],"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"shoe":{"decks":6,"counts":"6666666666666666666666666666666666666666666666666666"},"secret":"258a197f36ee1a6d8486577fd7c2396b03649e3078b9adf5d61bc3302aa3a30c","seats":{"m1":{"number":1,"player":{"member":"m1","chips":10000}},"m2":{"number":2,"player":{"member":"m2","chips":10000,"colour":1}}},"round":null,"rounds_played":0,"match_played":0,"paused":false,"locked":false,"finished":false,"clocks":{"1":1798612240.0874538,"2":1798612240.0874538},"turned_at":1,"acted_at":{},"absent":{},"talk":[],"tournament":"YWTVQ7ET","matches_played":0,"podium":null,"last_rules":null,"merging":[],"unseated_heirs":[],"said":0,"deserted":false,"own":false}');
CREATE TABLE rounds (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	results TEXT NOT NULL,
	record TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "rounds" VALUES('475ZAJ7C',1,'[[1,1,"m1",50,-50,9950,false,false,"4","48/hsdr/s",0,0],[1,2,"m2",50,-50,9950,false,false,"4","6T/hsdr/s",0,0],[1,3,"m3",50,-50,9950,false,false,"4","45/hsdr/s",0,0]]','{"number":1,"finished_at":"2026-12-30T06:20:39Z","rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"house":{"cards":["4H","AC","AC","QH","2H"],"score":18},"guests":[{"seat":1,"guest":"m1","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["4H","8H"],"score":12,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false},{"seat":2,"guest":"m2","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["6S","KH"],"score":16,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false},{"seat":3,"guest":"m3","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["4H","5D"],"score":9,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false}],"deal":{"commitment":"4401ec81e6a32389e8414286f541dddee8edd4082190fa39385b1c39c620990d","secret":"9cdd5192e501734fbf9e7ef5369f30c482be13d3e1655b589de357ac2da6da5c","seeds":["","",""],"shoe":"6666666666666666666666666666666666666666666666666666","draws":["4H","8H","6S","KH","4H","5D","4H","AC","AC","QH","2H"]}}');
INSERT INTO "rounds" VALUES('475ZAJ7C',2,'[[2,1,"m1",50,75,10075,true,true,"A","AT/in/n",0,0],[2,2,"m2",50,50,10050,true,false,"A","78/in/n 78/hsdr/s",0,0]]','{"number":2,"finished_at":"2026-12-30T06:20:39Z","rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"house":{"cards":["AH","3H","TH","9C"],"score":23},"guests":[{"seat":1,"guest":"m1","name":"","bet":5,"insurance":0,"net":7.5,"hands":[{"cards":["AD","JD"],"score":21,"bet":5,"outcome":"blackjack"}],"chips":1000,"side_bets":{},"former":false},{"seat":2,"guest":"m2","name":"","bet":5,"insurance":0,"net":5,"hands":[{"cards":["7H","8C"],"score":15,"bet":5,"outcome":"win"}],"chips":1000,"side_bets":{},"former":false}],"moves":[{"seat":1,"action":"decline","automatic":false},{"seat":2,"action":"decline","automatic":false},{"seat":2,"action":"stand","automatic":false}],"deal":{"commitment":"8f43712680bae9eb4f6722c00593a60ab2537a7dc779d29ec29adf36c3f42966","secret":"3c8be51b82519138880035e6390d3b2fac7ec2c13a9e39c8edf8b9af1fa5514c","seeds":["",""],"shoe":"4666665666666636656666656666665666666666666666566656","draws":["AD","JD","7H","8C","AH","3H","TH","9C"]}}');
CREATE TABLE sightings (
	code TEXT NOT NULL,
	server TEXT NOT NULL,
	stamped_at DOUBLE NOT NULL,
	seen TEXT NOT NULL,
	PRIMARY KEY (code, server)
);
INSERT INTO "sightings" VALUES('475ZAJ7C','42a24a47e7df80be',1.79861163964542531963e+09,'{"g70378ea4a9b9f1aa":1798611639.5700357,"gd675af8c95b16e1c":1798611639.4182796,"g7606fef05d7d13ac":1798611639.5166566,"gafff0fc4625c389e":1798611639.5364163,"ge46355ccc2e56185":1798611639.6450143}');
INSERT INTO "sightings" VALUES('YWTVQ7ET','42a24a47e7df80be',1.79861164005056881898e+09,'{"g70378ea4a9b9f1aa":1798611640.011018,"ge46355ccc2e56185":1798611640.0386848}');
CREATE TABLE tokens (
	hash TEXT NOT NULL,
	guest TEXT NOT NULL,
	PRIMARY KEY (hash)
);
INSERT INTO "tokens" VALUES('a3656c50c59b9dd17e7b7539929effb20169a63d77b0453e14162984b611c5f8','g70378ea4a9b9f1aa');
INSERT INTO "tokens" VALUES('cd4a04a5c62365c8d53fbb42985767b1b8244af26997ba0bd8cafe0604fbb4bf','gd675af8c95b16e1c');
INSERT INTO "tokens" VALUES('7d3fd433e414728ba48d61ca165537d4022afdad08fa147a5998d24c4306284f','gafff0fc4625c389e');
INSERT INTO "tokens" VALUES('0c86095c5920bbd0565d7b28823837f2a20d166e0110ab63dac11178b904cf0c','ge46355ccc2e56185');
CREATE INDEX ix_tokens_guest ON tokens (guest);
CREATE UNIQUE INDEX ix_matches_number ON matches (code, number);
CREATE INDEX ix_rooms_roster ON rooms (roster);
CREATE INDEX ix_rooms_due ON rooms (due) WHERE due IS NOT NULL;
CREATE UNIQUE INDEX ix_rooms_owner ON rooms (owner);
CREATE INDEX ix_deleted_rooms_deleted_at ON deleted_rooms (deleted_at);
CREATE INDEX ix_members_guest ON members (guest);
CREATE INDEX ix_earlier_holders_guest ON earlier_holders (guest);
CREATE INDEX ix_claims_guest ON claims (guest);
COMMIT;
