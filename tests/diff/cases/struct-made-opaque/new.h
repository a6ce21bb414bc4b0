struct session;
int session_open(struct session *session);
