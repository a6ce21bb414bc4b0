struct st { long long v[N]; };
