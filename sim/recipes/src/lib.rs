//! Chamfers, fillets and joints, lowered to primitive operations.
