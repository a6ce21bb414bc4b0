struct state {
    long fields[3];
};
