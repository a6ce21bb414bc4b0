struct range { long start; };
void use(struct range *);
