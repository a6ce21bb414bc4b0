struct range { long long start; };
void use(struct range *);
