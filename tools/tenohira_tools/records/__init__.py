"""Game records in the formats that other shogi programs use: KIF, KI2, CSA, JKF and USI."""
