//! CSV and Parquet tables in and out
