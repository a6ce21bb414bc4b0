struct message {
    long fields[5];
};
