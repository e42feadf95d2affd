-- A database as version 2.0 wrote it. Never regenerate it after that release: later versions must go on opening it.
-- It has a kept match, a claim, an earlier holder, a round and a tournament in progress, and an erasure just begun.
-- The guests' tokens are token-of-ann, token-of-bo, token-of-bo2 and token-of-di.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE claims (
	code TEXT NOT NULL,
	guest TEXT NOT NULL,
	member TEXT NOT NULL,
	asked_at DOUBLE NOT NULL,
	declined_at DOUBLE,
	told BOOLEAN NOT NULL,
	PRIMARY KEY (code, guest)
);
INSERT INTO "claims" VALUES('W1Z3TBAB','g83e26289ddb1f123','m2',1798609917.84907,NULL,0);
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
INSERT INTO "earlier_holders" VALUES('W1Z3TBAB','m2','ge152327cfeade66d',1.79860991778032040591e+09,1.799214717780320406e+09,0);
CREATE TABLE facts (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('signing_key','2c7dd201591213596d6ee7db1b6778a38238bc6df1f58e6232535251bf3bbfef');
CREATE TABLE guests (
	id TEXT NOT NULL,
	name TEXT NOT NULL, picture TEXT DEFAULT '' NOT NULL, seen_at DOUBLE DEFAULT '0' NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "guests" VALUES('g592f6944080f4784','Ann','',1.79860991730362558367e+09);
INSERT INTO "guests" VALUES('ge152327cfeade66d','Bo','',1.79860991733288693426e+09);
INSERT INTO "guests" VALUES('g59fd21cc142c8689','Bo','',1.79860991735031914718e+09);
INSERT INTO "guests" VALUES('g83e26289ddb1f123','Di','',1.79860991735794043542e+09);
CREATE TABLE jobs (
	kind TEXT NOT NULL,
	subject TEXT NOT NULL,
	not_before DOUBLE NOT NULL,
	PRIMARY KEY (kind, subject)
);
INSERT INTO "jobs" VALUES('erase','gf2bffff29ce50449',1.79860991933409976959e+09);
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
INSERT INTO "matches" VALUES('W1Z3TBAB',1,1,1,'2026-12-30T05:51:57Z','{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false}','[[1,"m1",-5],[1,"m2",-5],[1,"m3",-5]]');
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
INSERT INTO "members" VALUES('W1Z3TBAB','m1','g592f6944080f4784','Ann','Ann','🦋',0,0,0,0,NULL);
INSERT INTO "members" VALUES('W1Z3TBAB','m2','g59fd21cc142c8689','Bo','Bo','🐨',0,0,0,0,NULL);
INSERT INTO "members" VALUES('W1Z3TBAB','m3','gf2bffff29ce50449','Zenobia','Zenobia','🎸',0,0,0,0,NULL);
INSERT INTO "members" VALUES('7RY49J50','m1','g592f6944080f4784','Ann','Ann','🦊',0,0,0,0,NULL);
INSERT INTO "members" VALUES('7RY49J50','m2','g83e26289ddb1f123','Di','Di','🐼',0,0,0,0,NULL);
CREATE TABLE messages (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	member TEXT NOT NULL,
	text TEXT NOT NULL,
	"key" TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "messages" VALUES('W1Z3TBAB',1,'m2','Good night','');
INSERT INTO "messages" VALUES('W1Z3TBAB',2,'m3','Zenobia was here','');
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
INSERT INTO "players" VALUES('W1Z3TBAB','m1',10000,-50,0,0,1,0,0,0,1,1,0);
INSERT INTO "players" VALUES('W1Z3TBAB','m2',10000,-50,0,0,1,0,0,0,1,1,1);
INSERT INTO "players" VALUES('W1Z3TBAB','m3',10000,-50,0,0,1,0,0,0,1,1,2);
INSERT INTO "players" VALUES('171CAQCX','m2',10000,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "players" VALUES('171CAQCX','m1',10000,0,0,0,0,0,0,0,0,0,1);
CREATE TABLE plays (
	code TEXT NOT NULL,
	member TEXT NOT NULL,
	number INTEGER NOT NULL,
	seat INTEGER NOT NULL,
	PRIMARY KEY (code, member, number, seat)
)
 WITHOUT ROWID

;
INSERT INTO "plays" VALUES('W1Z3TBAB','m1',1,1);
INSERT INTO "plays" VALUES('W1Z3TBAB','m2',1,2);
INSERT INTO "plays" VALUES('W1Z3TBAB','m3',1,3);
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
INSERT INTO "room_names" VALUES('W1Z3TBAB','Friday');
INSERT INTO "room_names" VALUES('7RY49J50','Cup');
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
INSERT INTO "rooms" VALUES('W1Z3TBAB','W1Z3TBAB',NULL,'table','playing',20,3,1,1.79860991791238069527e+09,NULL,18,15,6,'{"code":"W1Z3TBAB","opener":"m1","host":"m1","named_by":"","active_at":1798609917.9123807,"recovered_by":0,"version":20,"name":"","roster":{},"away":[],"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"shoe":{"decks":6,"counts":"6664665656655666666666565666666666666666666665666666"},"secret":"cbfdeaa24d06620d526be08ce081b1100f66ad5576a93caee283b7408ea7a2f9","seats":{"m1":{"number":1,"player":{"member":"m1","chips":10000,"rounds":1,"net":-50,"matches":1,"matches_won":1},"bet":50,"last_bet":50},"m2":{"number":2,"player":{"member":"m2","chips":10000,"rounds":1,"net":-50,"matches":1,"matches_won":1,"colour":1},"bet":50,"last_bet":50}},"round":{"number":2,"deal":{"secret":"cbfdeaa24d06620d526be08ce081b1100f66ad5576a93caee283b7408ea7a2f9","seeds":["",""],"opening_counts":"6664665656655666666666565666666666666666666665666666","shoe":{"decks":6,"counts":"6654665556654666666566565666666665666665666665666666"},"draws":["AH","5S","4C","9D","TS","2S"],"reshuffled":false},"house":["TS","2S"],"entries":{"1":{"seat":1,"member":"m1","chips":10000,"bet":50,"hands":[{"cards":["AH","5S"],"stake":50}]},"2":{"seat":2,"member":"m2","chips":10000,"bet":50,"hands":[{"cards":["4C","9D"],"stake":50}]}},"step":"playing","turn":[1],"moves":[]},"rounds_played":1,"match_played":0,"paused":false,"locked":false,"finished":false,"clocks":{},"turned_at":20,"acted_at":{},"absent":{},"talk":[],"tournament":null,"matches_played":1,"podium":null,"last_rules":null,"merging":[],"unseated_heirs":[],"said":2,"deserted":false}');
INSERT INTO "rooms" VALUES('7RY49J50','7RY49J50',NULL,'tournament','playing',4,3,2,1.79860991803583574293e+09,0.0,3,0,0,'{"code":"7RY49J50","opener":"m1","host":"m1","named_by":"","active_at":1798609918.0358357,"recovered_by":0,"version":4,"name":"","roster":{},"away":[],"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"stages":1,"phase":"playing","stage":1,"entrants":{"m1":{"member":"m1","scores":{"1":0}},"m2":{"member":"m2","scores":{"1":0}}},"seatings":[{"code":"171CAQCX","stage":1,"members":["m2","m1"]}],"paused_at":null,"break_ends":null}');
INSERT INTO "rooms" VALUES('171CAQCX','7RY49J50',NULL,'table','betting',1,3,0,1.79860991803583574293e+09,1.79861051803583574292e+09,0,0,0,'{"code":"171CAQCX","opener":"m1","host":"m1","named_by":"","active_at":1798609918.0358357,"recovered_by":0,"version":1,"name":"","roster":{},"away":[],"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"shoe":{"decks":6,"counts":"6666666666666666666666666666666666666666666666666666"},"secret":"4dfa3ccbb1a5779d94a40cb280b45ac598a95d358a8e3f6b974d14020a9b6937","seats":{"m2":{"number":1,"player":{"member":"m2","chips":10000}},"m1":{"number":2,"player":{"member":"m1","chips":10000,"colour":1}}},"round":null,"rounds_played":0,"match_played":0,"paused":false,"locked":false,"finished":false,"clocks":{"1":1798610518.0358357,"2":1798610518.0358357},"turned_at":1,"acted_at":{},"absent":{},"talk":[],"tournament":"7RY49J50","matches_played":0,"podium":null,"last_rules":null,"merging":[],"unseated_heirs":[],"said":0,"deserted":false}');
CREATE TABLE rounds (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	results TEXT NOT NULL,
	record TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "rounds" VALUES('W1Z3TBAB',1,'[[1,1,"m1",50,-50,9950,false,false,"3","6A/hsdr/s",0,0],[1,2,"m2",50,-50,9950,false,false,"3","34/hsdr/s",0,0],[1,3,"m3",50,-50,9950,false,false,"3","2A/hsdr/s",0,0]]','{"number":1,"finished_at":"2026-12-30T05:51:57Z","rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"house":{"cards":["3C","7C","QD"],"score":20},"guests":[{"seat":1,"guest":"m1","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["6H","AS"],"score":17,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false},{"seat":2,"guest":"m2","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["3S","4C"],"score":7,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false},{"seat":3,"guest":"m3","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["AS","2H"],"score":13,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false}],"deal":{"commitment":"da2c15397ec7255d04c6df7d8b4319df36156aee86ab0b92430e182954209408","secret":"29211dc4f096f63bdbee633eb7d46542b6bb334e39fb521506090ac893ab2dea","seeds":["","",""],"shoe":"6666666666666666666666666666666666666666666666666666","draws":["6H","AS","3S","4C","AS","2H","3C","7C","QD"]}}');
CREATE TABLE sightings (
	code TEXT NOT NULL,
	server TEXT NOT NULL,
	stamped_at DOUBLE NOT NULL,
	seen TEXT NOT NULL,
	PRIMARY KEY (code, server)
);
INSERT INTO "sightings" VALUES('W1Z3TBAB','f26d2029210ffb4d',1.79860991784797358511e+09,'{"g592f6944080f4784":1798609917.7803054,"ge152327cfeade66d":1798609917.5796702,"gf2bffff29ce50449":1798609917.696538,"g59fd21cc142c8689":1798609917.7539656,"g83e26289ddb1f123":1798609917.8404577}');
INSERT INTO "sightings" VALUES('7RY49J50','f26d2029210ffb4d',1.7986099180068604946e+09,'{"g592f6944080f4784":1798609917.982318,"g83e26289ddb1f123":1798609918.0057938}');
CREATE TABLE tokens (
	hash TEXT NOT NULL,
	guest TEXT NOT NULL,
	PRIMARY KEY (hash)
);
INSERT INTO "tokens" VALUES('a3656c50c59b9dd17e7b7539929effb20169a63d77b0453e14162984b611c5f8','g592f6944080f4784');
INSERT INTO "tokens" VALUES('cd4a04a5c62365c8d53fbb42985767b1b8244af26997ba0bd8cafe0604fbb4bf','ge152327cfeade66d');
INSERT INTO "tokens" VALUES('7d3fd433e414728ba48d61ca165537d4022afdad08fa147a5998d24c4306284f','g59fd21cc142c8689');
INSERT INTO "tokens" VALUES('0c86095c5920bbd0565d7b28823837f2a20d166e0110ab63dac11178b904cf0c','g83e26289ddb1f123');
CREATE INDEX ix_tokens_guest ON tokens (guest);
CREATE UNIQUE INDEX ix_matches_number ON matches (code, number);
CREATE UNIQUE INDEX ix_rooms_owner ON rooms (owner);
CREATE INDEX ix_rooms_due ON rooms (due) WHERE due IS NOT NULL;
CREATE INDEX ix_rooms_roster ON rooms (roster);
CREATE INDEX ix_deleted_rooms_deleted_at ON deleted_rooms (deleted_at);
CREATE INDEX ix_members_guest ON members (guest);
CREATE INDEX ix_earlier_holders_guest ON earlier_holders (guest);
CREATE INDEX ix_claims_guest ON claims (guest);
COMMIT;
