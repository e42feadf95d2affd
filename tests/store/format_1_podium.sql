-- A database as version 1.0 wrote it, with the podium of a second match (rounds 3 to 5) on show. Never regenerate it.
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
INSERT INTO "members" VALUES('P0D1VM01','g00000000000000a1','Ann','Ann',9900,0,0,5,1,-100,0,3,-100);
INSERT INTO "members" VALUES('P0D1VM01','g00000000000000b2','Bo','Bo',9900,0,0,4,1,-100,0,2,-100);
INSERT INTO "members" VALUES('P0D1VM01','g00000000000000c3','Cy 陈 🂡','Cy 陈 🂡',9850,0,0,3,0,-150,0,3,-150);
CREATE TABLE messages (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	guest TEXT NOT NULL,
	name TEXT NOT NULL,
	text TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
CREATE TABLE plays (
	code TEXT NOT NULL,
	guest TEXT NOT NULL,
	number INTEGER NOT NULL,
	seat INTEGER NOT NULL,
	PRIMARY KEY (code, guest, number, seat)
)
 WITHOUT ROWID

;
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000a1',1,1);
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000a1',2,1);
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000a1',3,1);
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000a1',4,1);
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000a1',5,1);
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000b2',1,2);
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000b2',2,2);
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000b2',3,2);
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000b2',4,2);
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000c3',3,3);
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000c3',4,3);
INSERT INTO "plays" VALUES('P0D1VM01','g00000000000000c3',5,3);
CREATE TABLE rounds (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	results TEXT NOT NULL,
	record TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "rounds" VALUES('P0D1VM01',1,'[[1,1,"g00000000000000a1",50,-50,9950,false,false,"5","3T/hs/s"],[1,2,"g00000000000000b2",50,-50,9950,false,false,"5","5A/hs/s"]]','{"number":1,"finished_at":"2027-01-15T08:00:06Z","rules":{"decks":1,"reshuffle":"when_empty","face_up":false,"hit_soft_17":false,"blackjack_pays":"1:1","double":false,"split":false,"insurance":false,"surrender":false,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false},"house":{"cards":["5H","6S","9D"],"score":20},"guests":[{"seat":1,"guest":"g00000000000000a1","name":"Ann","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["JC","3H"],"score":13,"bet":5,"outcome":"lose"}],"chips":1000},{"seat":2,"guest":"g00000000000000b2","name":"Bo","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["5S","AD"],"score":16,"bet":5,"outcome":"lose"}],"chips":1000}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false}],"deal":{"commitment":"66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925","secret":"0000000000000000000000000000000000000000000000000000000000000000","seeds":["",""],"shoe":"1111111111111111111111111111111111111111111111111111","draws":["JC","3H","5S","AD","5H","6S","9D"]}}');
INSERT INTO "rounds" VALUES('P0D1VM01',2,'[[2,1,"g00000000000000a1",50,50,10000,true,false,"6","TT/hs/s"],[2,2,"g00000000000000b2",50,50,10000,true,false,"6","4A/hs/s"]]','{"number":2,"finished_at":"2027-01-15T08:00:10Z","rules":{"decks":1,"reshuffle":"when_empty","face_up":false,"hit_soft_17":false,"blackjack_pays":"1:1","double":false,"split":false,"insurance":false,"surrender":false,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false},"house":{"cards":["6H","6D","TC"],"score":22},"guests":[{"seat":1,"guest":"g00000000000000a1","name":"Ann","bet":5,"insurance":0,"net":5,"hands":[{"cards":["TH","KC"],"score":20,"bet":5,"outcome":"win"}],"chips":995},{"seat":2,"guest":"g00000000000000b2","name":"Bo","bet":5,"insurance":0,"net":5,"hands":[{"cards":["AS","4C"],"score":15,"bet":5,"outcome":"win"}],"chips":995}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false}],"deal":{"commitment":"d1ec675902ef1633427ca360b290b0b3045a0d9058ddb5e648b4c3c3224c5c68","secret":"0000000000000000000000000000000000000000000000000000000000000006","seeds":["",""],"shoe":"1011111111011111110011101111111110111111011111111111","draws":["TH","KC","AS","4C","6H","6D","TC"]}}');
INSERT INTO "rounds" VALUES('P0D1VM01',3,'[[3,1,"g00000000000000a1",50,-50,9950,false,false,"T","77/hs/s"],[3,2,"g00000000000000b2",50,-50,9950,false,false,"T","3T/hs/s"],[3,3,"g00000000000000c3",50,-50,9950,false,false,"T","59/hs/s"]]','{"number":3,"finished_at":"2027-01-15T08:00:19Z","rules":{"decks":1,"reshuffle":"when_empty","face_up":false,"hit_soft_17":false,"blackjack_pays":"1:1","double":false,"split":false,"insurance":false,"surrender":false,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false},"house":{"cards":["QH","2C","AH","6C"],"score":19},"guests":[{"seat":1,"guest":"g00000000000000a1","name":"Ann","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["7C","7S"],"score":14,"bet":5,"outcome":"lose"}],"chips":1000},{"seat":2,"guest":"g00000000000000b2","name":"Bo","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["KS","3C"],"score":13,"bet":5,"outcome":"lose"}],"chips":1000},{"seat":3,"guest":"g00000000000000c3","name":"Cy 陈 🂡","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["5C","9S"],"score":14,"bet":5,"outcome":"lose"}],"chips":1000}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false}],"deal":{"commitment":"81b04ae4944e1704a65bc3a57b6fc3b06a6b923e3c558d611f6a854b5539ec13","secret":"000000000000000000000000000000000000000000000000000000000000000a","seeds":["","",""],"shoe":"1010111111010111110010001111111110110101011111110111","draws":["7C","7S","KS","3C","5C","9S","QH","2C","AH","6C"]}}');
INSERT INTO "rounds" VALUES('P0D1VM01',4,'[[4,1,"g00000000000000a1",50,-50,9900,false,false,"9","4T/hs/s"],[4,2,"g00000000000000b2",50,-50,9900,false,false,"9","3T/hs/s"],[4,3,"g00000000000000c3",50,-50,9900,false,false,"9","8T/hs/s"]]','{"number":4,"finished_at":"2027-01-15T08:00:25Z","rules":{"decks":1,"reshuffle":"when_empty","face_up":false,"hit_soft_17":false,"blackjack_pays":"1:1","double":false,"split":false,"insurance":false,"surrender":false,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false},"house":{"cards":["9H","KH"],"score":19},"guests":[{"seat":1,"guest":"g00000000000000a1","name":"Ann","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["TS","4H"],"score":14,"bet":5,"outcome":"lose"}],"chips":995},{"seat":2,"guest":"g00000000000000b2","name":"Bo","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["3S","JD"],"score":13,"bet":5,"outcome":"lose"}],"chips":995},{"seat":3,"guest":"g00000000000000c3","name":"Cy 陈 🂡","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["TD","8D"],"score":18,"bet":5,"outcome":"lose"}],"chips":995}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false}],"deal":{"commitment":"d3b2f026768fb94e95a4848cf669d1f120a6c73cd795450e52de6bddcadd883c","secret":"0000000000000000000000000000000000000000000000000000000000000013","seeds":["","",""],"shoe":"1000011101010111010000000110111110100101011111010110","draws":["TS","4H","3S","JD","TD","8D","9H","KH"]}}');
INSERT INTO "rounds" VALUES('P0D1VM01',5,'[[5,1,"g00000000000000a1",50,0,9900,false,false,"4","7T/hs/s"],[5,3,"g00000000000000c3",50,-50,9850,false,false,"4","47/hs/s"]]','{"number":5,"finished_at":"2027-01-15T08:00:30Z","rules":{"decks":1,"reshuffle":"when_empty","face_up":false,"hit_soft_17":false,"blackjack_pays":"1:1","double":false,"split":false,"insurance":false,"surrender":false,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false},"house":{"cards":["4D","5D","8H"],"score":17},"guests":[{"seat":1,"guest":"g00000000000000a1","name":"Ann","bet":5,"insurance":0,"net":0,"hands":[{"cards":["7D","QC"],"score":17,"bet":5,"outcome":"push"}],"chips":990},{"seat":3,"guest":"g00000000000000c3","name":"Cy 陈 🂡","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["4S","7H"],"score":11,"bet":5,"outcome":"lose"}],"chips":990}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false}],"deal":{"commitment":"9380f4d9453d4b61778811d8355c429827d164b5d03019ff0b1265fc52b8332c","secret":"0000000000000000000000000000000000000000000000000000000000000019","seeds":["",""],"shoe":"1000011101000101010000000110101110000000001111010100","draws":["7D","QC","4S","7H","4D","5D","8H"]}}');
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
INSERT INTO "tables" VALUES('P0D1VM01','Friday','g00000000000000a1',32,5,1800000031.125,NULL,1,'{"code":"P0D1VM01","name":"Friday","opener":"g00000000000000a1","host":"g00000000000000a1","rules":{"decks":1,"reshuffle":"when_empty","face_up":false,"hit_soft_17":false,"blackjack_pays":"1:1","double":false,"split":false,"insurance":false,"surrender":false,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false},"shoe":{"decks":1,"counts":"1000011101000000000000000000100110000000001101010100"},"secret":"000000000000000000000000000000000000000000000000000000000000001e","active_at":1800000031.125,"version":32,"seats":{"g00000000000000a1":{"number":1,"member":{"guest":"g00000000000000a1","name":"Ann","label":"Ann","chips":9900,"rounds":5,"wins":1,"net":-100,"match_rounds":3,"match_score":-100},"last_bet":50},"g00000000000000c3":{"number":3,"member":{"guest":"g00000000000000c3","name":"Cy 陈 🂡","label":"Cy 陈 🂡","chips":9850,"rounds":3,"net":-150,"match_rounds":3,"match_score":-150},"last_bet":50}},"round":{"number":5,"deal":{"secret":"0000000000000000000000000000000000000000000000000000000000000019","seeds":["",""],"opening_counts":"1000011101000101010000000110101110000000001111010100","shoe":{"decks":1,"counts":"1000011101000000000000000000100110000000001101010100"},"draws":["7D","QC","4S","7H","4D","5D","8H"],"reshuffled":false},"house":["4D","5D","8H"],"entries":{"1":{"seat":1,"guest":"g00000000000000a1","name":"Ann","chips":9900,"bet":50,"hands":[{"cards":["7D","QC"],"stake":50,"done":true,"outcome":"push"}],"choices":["7T/hs/s"],"last_move":"stand"},"3":{"seat":3,"guest":"g00000000000000c3","name":"Cy 陈 🂡","chips":9900,"bet":50,"hands":[{"cards":["4S","7H"],"stake":50,"done":true,"outcome":"lose"}],"choices":["47/hs/s"],"last_move":"stand"}},"step":"over","turn":[],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false}]},"rounds_played":5,"match_played":3,"paused":false,"locked":false,"finished":true,"clocks":{},"turned_at":31,"acted_at":{"g00000000000000a1":32},"absent":{},"talk":[]}');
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
