int label_get(char **label);
