-- A database as version 1.0 wrote it. Never regenerate it: later versions must go on opening this one.
-- The guests' tokens are token-of-ann, token-of-bo and token-of-cy.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE device_links (
	guest TEXT NOT NULL,
	hash TEXT NOT NULL,
	expires_at DOUBLE NOT NULL,
	PRIMARY KEY (guest),
	UNIQUE (hash)
);
CREATE TABLE guests (
	id TEXT NOT NULL,
	name TEXT NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "guests" VALUES('g00000000000000a1','Ann');
INSERT INTO "guests" VALUES('g00000000000000b2','Bo');
INSERT INTO "guests" VALUES('g00000000000000c3','Cy 陈 🂡');
CREATE TABLE members (
	code TEXT NOT NULL,
	guest TEXT NOT NULL,
	name TEXT NOT NULL,
	label TEXT NOT NULL,
	chips BIGINT NOT NULL,
	bot BOOLEAN NOT NULL,
	removed BOOLEAN NOT NULL,
	rounds INTEGER NOT NULL,
	wins INTEGER NOT NULL,
	net BIGINT NOT NULL,
	rebuys INTEGER NOT NULL,
	match_rounds INTEGER NOT NULL,
	match_score BIGINT NOT NULL,
	PRIMARY KEY (code, guest)
);
INSERT INTO "members" VALUES('F0RMAT01','g00000000000000a1','Ann','Ann',9700,0,0,2,0,-300,0,2,-300);
INSERT INTO "members" VALUES('F0RMAT01','g00000000000000b2','Bo','Bo',10000,0,0,2,1,0,0,2,0);
INSERT INTO "members" VALUES('F0RMAT01','g00000000000000c3','Cy 陈 🂡','Cy 陈 🂡',9700,0,0,2,0,-300,0,2,-300);
INSERT INTO "members" VALUES('F0RMAT01','bot-ada','Ada','Ada',10000,1,0,0,0,0,0,0,0);
CREATE TABLE messages (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	guest TEXT NOT NULL,
	name TEXT NOT NULL,
	text TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "messages" VALUES('F0RMAT01',1,'g00000000000000c3','Cy 陈 🂡','Good night');
CREATE TABLE plays (
	code TEXT NOT NULL,
	guest TEXT NOT NULL,
	number INTEGER NOT NULL,
	seat INTEGER NOT NULL,
	PRIMARY KEY (code, guest, number, seat)
)
 WITHOUT ROWID

;
INSERT INTO "plays" VALUES('F0RMAT01','g00000000000000a1',1,1);
INSERT INTO "plays" VALUES('F0RMAT01','g00000000000000a1',2,1);
INSERT INTO "plays" VALUES('F0RMAT01','g00000000000000b2',1,2);
INSERT INTO "plays" VALUES('F0RMAT01','g00000000000000b2',2,2);
INSERT INTO "plays" VALUES('F0RMAT01','g00000000000000c3',1,3);
INSERT INTO "plays" VALUES('F0RMAT01','g00000000000000c3',2,3);
CREATE TABLE rounds (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	results TEXT NOT NULL,
	record TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "rounds" VALUES('F0RMAT01',1,'[[1,1,"g00000000000000a1",150,-150,9850,false,false,"8","AA/hsdpr/s"],[1,2,"g00000000000000b2",150,-150,9850,false,false,"8","3T/hsdr/s"],[1,3,"g00000000000000c3",150,-150,9850,false,false,"8","48/hsdr/s"]]','{"number":1,"finished_at":"2027-01-15T08:00:09Z","rules":{"decks":6,"reshuffle":"cut_card","face_up":false,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":false,"match_rounds":0,"hints":false},"house":{"cards":["8D","AC"],"score":19},"guests":[{"seat":1,"guest":"g00000000000000a1","name":"Ann","bet":15,"insurance":0,"net":-15,"hands":[{"cards":["AH","AH"],"score":12,"bet":15,"outcome":"lose"}],"chips":1000},{"seat":2,"guest":"g00000000000000b2","name":"Bo","bet":15,"insurance":0,"net":-15,"hands":[{"cards":["TS","3H"],"score":13,"bet":15,"outcome":"lose"}],"chips":1000},{"seat":3,"guest":"g00000000000000c3","name":"Cy 陈 🂡","bet":15,"insurance":0,"net":-15,"hands":[{"cards":["8D","4D"],"score":12,"bet":15,"outcome":"lose"}],"chips":1000}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false}],"deal":{"commitment":"66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925","secret":"0000000000000000000000000000000000000000000000000000000000000000","seeds":["xa1","xb2","xc3"],"shoe":"6666666666666666666666666666666666666666666666666666","draws":["AH","AH","TS","3H","8D","4D","8D","AC"]}}');
INSERT INTO "rounds" VALUES('F0RMAT01',2,'[[2,1,"g00000000000000a1",150,-150,9700,false,false,"8","2T/hsdr/s"],[2,2,"g00000000000000b2",150,150,10000,true,false,"8","8A/hsdr/s"],[2,3,"g00000000000000c3",150,-150,9700,false,false,"8","38/hsdr/s"]]','{"number":2,"finished_at":"2027-01-15T08:00:15Z","rules":{"decks":6,"reshuffle":"cut_card","face_up":false,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":false,"match_rounds":0,"hints":false},"house":{"cards":["8H","TH"],"score":18},"guests":[{"seat":1,"guest":"g00000000000000a1","name":"Ann","bet":15,"insurance":0,"net":-15,"hands":[{"cards":["2S","TD"],"score":12,"bet":15,"outcome":"lose"}],"chips":985},{"seat":2,"guest":"g00000000000000b2","name":"Bo","bet":15,"insurance":0,"net":15,"hands":[{"cards":["AD","8C"],"score":19,"bet":15,"outcome":"win"}],"chips":985},{"seat":3,"guest":"g00000000000000c3","name":"Cy 陈 🂡","bet":15,"insurance":0,"net":-15,"hands":[{"cards":["3H","8H"],"score":11,"bet":15,"outcome":"lose"}],"chips":985}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false}],"deal":{"commitment":"887bf140ce0b6a497ed8db5c7498a45454f0b2bd644b0313f7a82acc084d0027","secret":"0000000000000000000000000000000000000000000000000000000000000009","seeds":["xa1","xb2","xc3"],"shoe":"5646666666566566666666666666646666666665666666666666","draws":["2S","TD","AD","8C","3H","8H","8H","TH"]}}');
CREATE TABLE tables (
	code TEXT NOT NULL,
	name TEXT NOT NULL,
	opener TEXT NOT NULL,
	version BIGINT NOT NULL,
	rounds_played INTEGER NOT NULL,
	active_at DOUBLE NOT NULL,
	due DOUBLE,
	format INTEGER NOT NULL,
	state TEXT NOT NULL,
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('F0RMAT01','Friday','g00000000000000a1',23,2,1800000022.125,1800000622.125,1,'{"code":"F0RMAT01","name":"Friday","opener":"g00000000000000a1","host":"g00000000000000a1","rules":{"decks":6,"reshuffle":"cut_card","face_up":false,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":false,"match_rounds":0,"hints":false},"shoe":{"decks":6,"counts":"5546666566466566666666666666544666666555666666666666"},"secret":"000000000000000000000000000000000000000000000000000000000000000f","active_at":1800000022.125,"version":23,"seats":{"g00000000000000a1":{"number":1,"member":{"guest":"g00000000000000a1","name":"Ann","label":"Ann","chips":9700,"bot":false,"removed":false,"rounds":2,"wins":0,"net":-300,"rebuys":0,"match_rounds":2,"match_score":-300},"bet":150,"seed":"xa1","last_bet":150,"missed_clocks":0,"sitting_out":false,"leaving":false},"g00000000000000b2":{"number":2,"member":{"guest":"g00000000000000b2","name":"Bo","label":"Bo","chips":10000,"bot":false,"removed":false,"rounds":2,"wins":1,"net":0,"rebuys":0,"match_rounds":2,"match_score":0},"bet":150,"seed":"xb2","last_bet":150,"missed_clocks":0,"sitting_out":false,"leaving":false},"bot-ada":{"number":3,"member":{"guest":"bot-ada","name":"Ada","label":"Ada","chips":10000,"bot":true,"removed":false,"rounds":0,"wins":0,"net":0,"rebuys":0,"match_rounds":0,"match_score":0},"bet":50,"seed":"","last_bet":50,"missed_clocks":0,"sitting_out":false,"leaving":false}},"round":{"number":3,"deal":{"secret":"000000000000000000000000000000000000000000000000000000000000000f","seeds":["xa1","xb2",""],"opening_counts":"5546666566466566666666666666544666666555666666666666","shoe":{"decks":6,"counts":"4546666466466565666664666665534666665555666666666566"},"draws":["TC","6D","6D","7S","KD","4S","8D","AC","2S"],"reshuffled":false},"house":["8D","AC"],"entries":{"1":{"seat":1,"guest":"g00000000000000a1","name":"Ann","chips":9700,"bet":150,"hands":[{"cards":["TC","6D","2S"],"stake":150,"done":true,"from_split":false,"turned_up":false,"outcome":null}],"insurance":0,"deciding_insurance":false,"choices":["6T/hsdr/h","26T/hs/s"],"last_move":"stand"},"2":{"seat":2,"guest":"g00000000000000b2","name":"Bo","chips":10000,"bet":150,"hands":[{"cards":["6D","7S"],"stake":150,"done":false,"from_split":false,"turned_up":false,"outcome":null}],"insurance":0,"deciding_insurance":false,"choices":[],"last_move":null},"3":{"seat":3,"guest":"bot-ada","name":"Ada","chips":10000,"bet":50,"hands":[{"cards":["KD","4S"],"stake":50,"done":false,"from_split":false,"turned_up":false,"outcome":null}],"insurance":0,"deciding_insurance":false,"choices":[],"last_move":null}},"step":"playing","turn":[2],"moves":[{"seat":1,"action":"hit","automatic":false},{"seat":1,"action":"stand","automatic":false}]},"rounds_played":2,"match_played":2,"paused":false,"locked":false,"finished":false,"clocks":{"2":1800000622.125},"turned_at":21,"acted_at":{"g00000000000000a1":23},"absent":{},"talk":[]}');
CREATE TABLE tokens (
	hash TEXT NOT NULL,
	guest TEXT NOT NULL,
	PRIMARY KEY (hash)
);
INSERT INTO "tokens" VALUES('a3656c50c59b9dd17e7b7539929effb20169a63d77b0453e14162984b611c5f8','g00000000000000a1');
INSERT INTO "tokens" VALUES('cd4a04a5c62365c8d53fbb42985767b1b8244af26997ba0bd8cafe0604fbb4bf','g00000000000000b2');
INSERT INTO "tokens" VALUES('d5cb60d659c03438b9e57c83df947d169133af2a505a9d0ea0753e9ea08f5ed2','g00000000000000c3');
CREATE INDEX ix_tables_opener ON tables (opener);
CREATE INDEX ix_tables_due ON tables (due) WHERE due IS NOT NULL;
CREATE INDEX ix_members_guest ON members (guest);
COMMIT;
