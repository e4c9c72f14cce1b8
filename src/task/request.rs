//! How a request is declared: each field once, for the struct, its JSON and its flag.

/// Declares a request, and the constructor that its heading names.
///
/// The fields before the semicolon are required, and are the constructor's arguments. The others
/// have their type's default, or that of a function: `= name "name"`, since serde takes the name as
/// a string. After `=>` stands clap's attribute, and a field's comment is its help.
macro_rules! request {
    (@default) => { Default::default() };
    (@default $usual:ident) => { $usual() };
    (
        $(#[$about:meta])*
        $name:ident $(<$lists:ident>)? ::$new:ident {
            $($(#[$required_help:meta])* $required:ident: $required_type:ty => $operand:meta),+;
            $($(#[$help:meta])* $field:ident: $type:ty $(= $usual:ident $path:tt)? => $flag:meta,)*
        }
    ) => {
        $(#[$about])*
        #[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "cli", derive(clap::Args))]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name $(<const $lists: bool>)? {
            $(
                $(#[$required_help])*
                #[cfg_attr(feature = "cli", $operand)]
                pub $required: $required_type,
            )+
            $(
                $(#[$help])*
                #[serde(default $(= $path)?)]
                #[cfg_attr(feature = "cli", $flag)]
                pub $field: $type,
            )*
        }

        impl $(<const $lists: bool>)? $name $(<$lists>)? {
            /// With the defaults for all other fields.
            pub fn $new($($required: $required_type),+) -> Self {
                Self { $($required,)+ $($field: request!(@default $($usual)?),)* }
            }
        }
    };
}

pub(super) use request;
