struct session { int id; };
int session_open(struct session *session);
