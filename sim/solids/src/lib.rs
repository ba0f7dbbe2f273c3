//! Union, difference and intersection of polygon solids.
