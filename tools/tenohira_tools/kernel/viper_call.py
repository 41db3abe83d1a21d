"""What machine code must know of the way MicroPython calls a viper function."""

ENTRY = "kernel_entry"  # our name for that function
# The way from the function's object to the runtime's function table, in words:
# mp_obj_fun_bc_t.context, then .constants.obj_table, where it follows one byte string.
PATH_TO_TABLE = (1, 3, 1)
NATIVE_FROM_OBJ = 3  # the table's entry that finds an object's buffer
NATIVE_TYPE_PTR = 4
