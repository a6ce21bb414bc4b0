enum unit { UNIT_VOLTAGE, UNIT_POWER, UNIT_CURRENT };
int unit_use(enum unit unit);
