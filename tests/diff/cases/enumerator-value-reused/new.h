enum attribute { KEY_TAG, KEY_RECOVERY };
int attribute_get(enum attribute key);
