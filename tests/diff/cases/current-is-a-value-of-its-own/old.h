enum unit { UNIT_VOLTAGE, UNIT_CURRENT };
int unit_use(enum unit unit);
