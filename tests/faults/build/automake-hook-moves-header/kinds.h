enum kind { PLAIN };
