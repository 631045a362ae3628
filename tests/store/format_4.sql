-- A database in stored format 4, with its ids renamed. Never edit it: it must keep opening.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('4');
CREATE TABLE chat (
	game_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	side TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (game_id, number), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE events (
	game_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (game_id, version), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "events" VALUES('undone',1,'{"type":"event","version":1,"kind":"join","side":"o","id":null,"at":1798279272669,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"x","clocks":null,"running":false}');
INSERT INTO "events" VALUES('undone',2,'{"type":"event","version":2,"kind":"move","side":"x","id":"523475a9-0","at":1798279272678,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"o","clocks":null,"running":false,"move":"0,0"}');
INSERT INTO "events" VALUES('undone',3,'{"type":"event","version":3,"kind":"move","side":"o","id":"a59e5a68-0","at":1798279272680,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"x","clocks":null,"running":false,"move":"1,1"}');
INSERT INTO "events" VALUES('undone',4,'{"type":"event","version":4,"kind":"move","side":"x","id":"72399ab7-1","at":1798279272682,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"o","clocks":null,"running":false,"move":"2,2"}');
INSERT INTO "events" VALUES('undone',5,'{"type":"event","version":5,"kind":"offer","side":"x","id":"e104a5c8-2","at":1798279272684,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"o","clocks":null,"running":false,"what":"takeback"}');
INSERT INTO "events" VALUES('undone',6,'{"type":"event","version":6,"kind":"takeback","side":"o","id":"e5707989-1","at":1798279272685,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"x","clocks":null,"running":false,"undone":1}');
CREATE TABLE games (
	id TEXT NOT NULL, 
	terms TEXT NOT NULL, 
	created BIGINT NOT NULL, 
	status TEXT NOT NULL, 
	public INTEGER NOT NULL, 
	listed_until BIGINT NOT NULL, 
	deadline BIGINT, 
	computer_since BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES('undone','{"id":"undone","game":"tictactoe","setup":{"size":3,"k":3},"created":1798279272664,"host":"x"}',1798279272664,'playing',0,1798279302664,NULL,NULL);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,0);
CREATE TABLE outages (
	ended BIGINT NOT NULL, 
	began BIGINT NOT NULL, 
	PRIMARY KEY (ended)
);
CREATE TABLE presence (
	game_id TEXT NOT NULL, 
	server TEXT NOT NULL, 
	sides TEXT NOT NULL, 
	watchers INTEGER NOT NULL, 
	PRIMARY KEY (game_id, server)
);
CREATE TABLE seat_links (
	game_id TEXT NOT NULL, 
	side TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	expires BIGINT NOT NULL, 
	PRIMARY KEY (game_id, side), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE seats (
	game_id TEXT NOT NULL, 
	visitor TEXT NOT NULL, 
	side TEXT NOT NULL, 
	created BIGINT NOT NULL, 
	PRIMARY KEY (game_id, visitor), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "seats" VALUES('undone','36d86e375ece0bc8ff1663ba20379d32','x',1798279272664);
INSERT INTO "seats" VALUES('undone','62363b89d9669605bd836b81373948fb','o',1798279272664);
CREATE TABLE servers (
	id TEXT NOT NULL, 
	alive_until BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE solved (
	visitor TEXT NOT NULL, 
	problem_set TEXT NOT NULL, 
	problem TEXT NOT NULL, 
	PRIMARY KEY (visitor, problem_set, problem)
);
INSERT INTO "solved" VALUES('36d86e375ece0bc8ff1663ba20379d32','mate-1','000000000000');
CREATE TABLE studies (
	id TEXT NOT NULL, 
	practice_id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	updated BIGINT NOT NULL, 
	title TEXT NOT NULL, 
	length INTEGER NOT NULL, 
	book BLOB NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "studies" VALUES('lesson','8cd8kvyrdm2grv73','36d86e375ece0bc8ff1663ba20379d32',1,1798279273274,'Lesson',2,X'789CBD55CF6B134114FE579E73512169761243482ED2F622284542C1430932994C374B6667E3CEA6690C81600DB6A85811142D7AF05029563C28F40785FE2FDA34E9A9FF826FB2697E145B855699C3EEBCF7BDEF9BF7E6F1A64E9C40B89A64E6EAC466AE2019B2E830653F704884CC7BBECB0234956D85DBC009A401DC71E047F315DCAB181BB331B84EB24257A481D2A885E6AC28F480F83B25192FE106E18D08D101F30DCC5779566279E5C7D231CA939CC6CAB4BFD0928EDDA5FD15A3D3C9698A96ECCCD4E4EDC9A9992C54218ACB028AECCA2B88F0F465E60B85D4511A21DC73DDDE86CC563DA8B29A46ED21C48A10D75B30A914E3224E46F11C3F3E9363703A84A7EDD4982B3E70F104BF31E64A0C5C4EBA983E8B302552A8EF32DF94E8CACDB1B368BC0FE04C294F8D9F3F398CB7EC3869E48CF3ECDB33584DFE4FEDCF29F37925CDE17159AF81EA6441F805879B833A6ED9D3DAC963D799BA147AC59452D84CDEEF85238BD09AD9C2C409856E6CBCAB1A8C13E270ED6863B3DDFADCDD5F6BB7BE44A02C6B90B80E8E863EC904CC1605143D5F0B0C4293F1E5A5C74BA2002C006E4DA0C4C362F416C31BC890CEEEC7C3D73B9DCD4DE46EAF7D68AF2E1FEF2D8F6A1CEF3D33DE0474DE378FF7560EB69F23A6FBE9717BF9EDCFE6236E41776703F1DDD63E6E07D426D5CEF7D65F52775FBE1952AFBF68AF3C09A90F9FAE1EAD23F5B7905A28A82ECE5F764542B279470A4845C067AA047422541B96E95F291E6C2F8D6AF605FB695EF06EC2F05477EB2B82686777FFF757A5E1D2BA210CC79CFEA4199C6478B11609C307196EBD3BDD31276A97D69461F84886A735F13DE0424A334348DE3C1B053356B845701C60A3F46668459525AB99E7648E8C4A2390E41A66700C9E251C059E79A770806807FF32B4F10B108DEAE3');
CREATE INDEX games_by_status ON games (status, public, created);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_computer_since ON games (computer_since) WHERE computer_since IS NOT NULL;
CREATE INDEX seats_by_visitor ON seats (visitor, created);
CREATE INDEX presence_by_server ON presence (server);
CREATE INDEX games_by_lease ON games (listed_until);
CREATE INDEX studies_by_owner ON studies (owner, updated);
CREATE UNIQUE INDEX studies_by_practice_id ON studies (practice_id);
CREATE INDEX solved_by_set ON solved (problem_set);
COMMIT;
