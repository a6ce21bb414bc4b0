int w(void);
