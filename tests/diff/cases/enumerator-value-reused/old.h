enum attribute { KEY_TAG, CLIENT_SIZE };
int attribute_get(enum attribute key);
