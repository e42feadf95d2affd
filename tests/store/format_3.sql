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
INSERT INTO "claims" VALUES('5DBZSH7A','gdbd8f38893cc874f','m2',1.7986108373719849586e+09,NULL,0);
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
	PRIMARY KEY (code, member, guest)
);
INSERT INTO "earlier_holders" VALUES('5DBZSH7A','m2','g8425eae0249697dd',1.79861083732138395314e+09,1.7992156373213839531e+09,0);
CREATE TABLE facts (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('signing_key','49744a0cde46db273365052a8c8659091d54b0b259c09ee9d8042babc4ee46dc');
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
INSERT INTO "guests" VALUES('g194ec716c261050b','Ann','',1.79861083687110948556e+09);
INSERT INTO "guests" VALUES('g8425eae0249697dd','Bo','',1.79861083691723728185e+09);
INSERT INTO "guests" VALUES('gf04261280bb86558','Bo','',1.79861083693749809267e+09);
INSERT INTO "guests" VALUES('gdbd8f38893cc874f','Di','',1.79861083694965934749e+09);
CREATE TABLE jobs (
	kind TEXT NOT NULL,
	subject TEXT NOT NULL,
	not_before DOUBLE NOT NULL,
	PRIMARY KEY (kind, subject)
);
INSERT INTO "jobs" VALUES('erase','g8cd6e24a026d3405',1.79861083894169855113e+09);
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
INSERT INTO "matches" VALUES('5DBZSH7A',1,1,1,'2026-12-30T06:07:17Z','{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false}','[[1,"m1",-5],[1,"m2",-5],[1,"m3",-5]]');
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
INSERT INTO "members" VALUES('5DBZSH7A','m1','g194ec716c261050b','Ann','Ann','🐨',0,0,0,0,NULL);
INSERT INTO "members" VALUES('5DBZSH7A','m2','gf04261280bb86558','Bo','Bo','🍒',0,0,0,0,NULL);
INSERT INTO "members" VALUES('5DBZSH7A','m3','g8cd6e24a026d3405','Zenobia','Zenobia','🚀',0,0,0,0,NULL);
INSERT INTO "members" VALUES('EZ4HZEZQ','m1','g194ec716c261050b','Ann','Ann','🦊',0,0,0,0,NULL);
INSERT INTO "members" VALUES('EZ4HZEZQ','m2','gdbd8f38893cc874f','Di','Di','🐼',0,0,0,0,NULL);
CREATE TABLE messages (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	member TEXT NOT NULL,
	text TEXT NOT NULL,
	"key" TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "messages" VALUES('5DBZSH7A',1,'m2','Good night','');
INSERT INTO "messages" VALUES('5DBZSH7A',2,'m3','Zenobia was here','');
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
INSERT INTO "players" VALUES('5DBZSH7A','m1',10000,-50,0,0,1,0,0,0,1,1,0);
INSERT INTO "players" VALUES('5DBZSH7A','m2',10000,-50,0,0,1,0,0,0,1,1,1);
INSERT INTO "players" VALUES('5DBZSH7A','m3',10000,-50,0,0,1,0,0,0,1,1,2);
INSERT INTO "players" VALUES('PBPKQDYT','m2',10000,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "players" VALUES('PBPKQDYT','m1',10000,0,0,0,0,0,0,0,0,0,1);
CREATE TABLE plays (
	code TEXT NOT NULL,
	member TEXT NOT NULL,
	number INTEGER NOT NULL,
	seat INTEGER NOT NULL,
	PRIMARY KEY (code, member, number, seat)
)
 WITHOUT ROWID

;
INSERT INTO "plays" VALUES('5DBZSH7A','m1',1,1);
INSERT INTO "plays" VALUES('5DBZSH7A','m2',1,2);
INSERT INTO "plays" VALUES('5DBZSH7A','m3',1,3);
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
INSERT INTO "room_names" VALUES('5DBZSH7A','Friday');
INSERT INTO "room_names" VALUES('EZ4HZEZQ','Cup');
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
INSERT INTO "rooms" VALUES('5DBZSH7A','5DBZSH7A',NULL,'table','playing',20,3,1,1.79861083742815732952e+09,NULL,18,15,6,'{"code":"5DBZSH7A","opener":"m1","host":"m1","named_by":"","active_at":1798610837.4281573,"recovered_by":0,"version":20,"name":"","roster":{},"away":[],"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"shoe":{"decks":6,"counts":"5666666666665666665666656466656666666666566666666665"},"secret":"9d3efd4af00f1080e71d9e2e09210f9452e6facdede17a03827423ba3f5eb783","seats":{"m1":{"number":1,"player":{"member":"m1","chips":10000,"rounds":1,"net":-50,"matches":1,"matches_won":1},"bet":50,"last_bet":50},"m2":{"number":2,"player":{"member":"m2","chips":10000,"rounds":1,"net":-50,"matches":1,"matches_won":1,"colour":1},"bet":50,"last_bet":50}},"round":{"number":2,"deal":{"secret":"9d3efd4af00f1080e71d9e2e09210f9452e6facdede17a03827423ba3f5eb783","seeds":["",""],"opening_counts":"5666666666665666665666656466656666666666566666666665","shoe":{"decks":6,"counts":"5666666666665666565666656466556666666565466666666565"},"draws":["JC","5C","KD","8C","TD","TS"],"reshuffled":false},"house":["TD","TS"],"entries":{"1":{"seat":1,"member":"m1","chips":10000,"bet":50,"hands":[{"cards":["JC","5C"],"stake":50}]},"2":{"seat":2,"member":"m2","chips":10000,"bet":50,"hands":[{"cards":["KD","8C"],"stake":50}]}},"step":"playing","turn":[1],"moves":[]},"rounds_played":1,"match_played":0,"paused":false,"locked":false,"finished":false,"clocks":{},"turned_at":20,"acted_at":{},"absent":{},"talk":[],"tournament":null,"matches_played":1,"podium":null,"last_rules":null,"merging":[],"unseated_heirs":[],"said":2,"deserted":false,"own":false}');
INSERT INTO "rooms" VALUES('EZ4HZEZQ','EZ4HZEZQ',NULL,'tournament','playing',4,3,2,1.79861083759543609623e+09,0.0,3,0,0,'{"code":"EZ4HZEZQ","opener":"m1","host":"m1","named_by":"","active_at":1798610837.595436,"recovered_by":0,"version":4,"name":"","roster":{},"away":[],"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"stages":1,"phase":"playing","stage":1,"entrants":{"m1":{"member":"m1","scores":{"1":0}},"m2":{"member":"m2","scores":{"1":0}}},"seatings":[{"code":"PBPKQDYT","stage":1,"members":["m2","m1"]}],"paused_at":null,"break_ends":null}');
INSERT INTO "rooms" VALUES('PBPKQDYT','EZ4HZEZQ',NULL,'table','betting',1,3,0,1.79861083759543609623e+09,1.79861143759543609622e+09,0,0,0,'{"code":"PBPKQDYT","opener":"m1","host":"m1","named_by":"","active_at":1798610837.595436,"recovered_by":0,"version":1,"name":"","roster":{},"away":[],"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"shoe":{"decks":6,"counts":"6666666666666666666666666666666666666666666666666666"},"secret":"92ef155eca24ecc13dbed8e4e2ae911c87d746a9b8a4d8a794f65d81035ce078","seats":{"m2":{"number":1,"player":{"member":"m2","chips":10000}},"m1":{"number":2,"player":{"member":"m1","chips":10000,"colour":1}}},"round":null,"rounds_played":0,"match_played":0,"paused":false,"locked":false,"finished":false,"clocks":{"1":1798611437.595436,"2":1798611437.595436},"turned_at":1,"acted_at":{},"absent":{},"talk":[],"tournament":"EZ4HZEZQ","matches_played":0,"podium":null,"last_rules":null,"merging":[],"unseated_heirs":[],"said":0,"deserted":false,"own":false}');
CREATE TABLE rounds (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	results TEXT NOT NULL,
	record TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "rounds" VALUES('5DBZSH7A',1,'[[1,1,"m1",50,-50,9950,false,false,"4","7T/hsdr/s",0,0],[1,2,"m2",50,-50,9950,false,false,"4","8T/hsdr/s",0,0],[1,3,"m3",50,-50,9950,false,false,"4","67/hsdr/s",0,0]]','{"number":1,"finished_at":"2026-12-30T06:07:17Z","rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"house":{"cards":["4C","AC","5H"],"score":20},"guests":[{"seat":1,"guest":"m1","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["KS","7D"],"score":17,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false},{"seat":2,"guest":"m2","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["JC","8D"],"score":18,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false},{"seat":3,"guest":"m3","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["6S","7D"],"score":13,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false}],"deal":{"commitment":"06ed964261eed05dde797d369db8faadfc2670094cb44c53eb1d76bf75ca24fe","secret":"778f1c1317c17db646452504724c47174694437dd516220f8836cf11a9ca218f","seeds":["","",""],"shoe":"6666666666666666666666666666666666666666666666666666","draws":["KS","7D","JC","8D","6S","7D","4C","AC","5H"]}}');
CREATE TABLE sightings (
	code TEXT NOT NULL,
	server TEXT NOT NULL,
	stamped_at DOUBLE NOT NULL,
	seen TEXT NOT NULL,
	PRIMARY KEY (code, server)
);
INSERT INTO "sightings" VALUES('5DBZSH7A','63b9328c8f523af3',1.79861083735957431794e+09,'{"g194ec716c261050b":1798610837.32137,"g8425eae0249697dd":1798610837.1360607,"g8cd6e24a026d3405":1798610837.2607217,"gf04261280bb86558":1798610837.2963376,"gdbd8f38893cc874f":1798610837.3590589}');
INSERT INTO "sightings" VALUES('EZ4HZEZQ','63b9328c8f523af3',1.79861083754942536355e+09,'{"g194ec716c261050b":1798610837.5174918,"gdbd8f38893cc874f":1798610837.5489147}');
CREATE TABLE tokens (
	hash TEXT NOT NULL,
	guest TEXT NOT NULL,
	PRIMARY KEY (hash)
);
INSERT INTO "tokens" VALUES('a3656c50c59b9dd17e7b7539929effb20169a63d77b0453e14162984b611c5f8','g194ec716c261050b');
INSERT INTO "tokens" VALUES('cd4a04a5c62365c8d53fbb42985767b1b8244af26997ba0bd8cafe0604fbb4bf','g8425eae0249697dd');
INSERT INTO "tokens" VALUES('7d3fd433e414728ba48d61ca165537d4022afdad08fa147a5998d24c4306284f','gf04261280bb86558');
INSERT INTO "tokens" VALUES('0c86095c5920bbd0565d7b28823837f2a20d166e0110ab63dac11178b904cf0c','gdbd8f38893cc874f');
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
