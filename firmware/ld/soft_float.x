/* Points the compiler's calls at src/soft_float, and keeps a name for the ROM's own routines. */
rom__addsf3 = __addsf3;
rom__mulsf3 = __mulsf3;
__addsf3 = quick_add;
__subsf3 = quick_subtract;
__mulsf3 = quick_multiply;
