//! Writes the model as OBJ, STL, DAE and GLB.
